import { BookOpen, Bug, PencilLine } from 'lucide-react';
import { useRef, type ReactElement } from 'react';
import { useMatch } from 'react-router';
import { handBack } from '@/features/chats/ui/composer/hand-back';
import { focusContent } from '@/kit/focus';
import { t } from '@/kit/i18n';

const PROMPTS = [
  { kind: 'explain', icon: BookOpen },
  { kind: 'find', icon: Bug },
  { kind: 'change', icon: PencilLine },
] as const;

/** A click only fills the message field, where the user can reword it. */
export function FirstPrompts({ chatId, sample }: { chatId: string; sample: boolean }): ReactElement {
  const field = useMatch('/chat/new') ? 'new' : chatId;
  const offered = useRef('');
  return (
    <div className="mt-2 grid w-full gap-1.5">
      {PROMPTS.map(({ kind, icon: Icon }) => {
        const text = t(`first.prompt.${sample ? 'sample' : 'own'}.${kind}`);
        return (
          <button
            key={kind}
            type="button"
            className="flex items-center gap-2.5 rounded-lg border bg-raised px-3 py-2 text-left shadow-xs hover:bg-hover"
            onClick={() => {
              handBack(field, text, offered.current);
              offered.current = text;
              focusContent();
            }}
          >
            <Icon className="text-accent" />
            {text}
          </button>
        );
      })}
    </div>
  );
}
