import { useLiveQuery } from 'dexie-react-hooks';
import { MessagesSquare } from 'lucide-react';
import type { ReactElement } from 'react';
import type { Source } from '@/features/knowledge/contract';
import { db } from '@/kit/db';
import { invoke } from '@/kit/engine';
import { Field, Input, Textarea } from '@/kit/field';
import { FormDialog } from '@/kit/form-dialog';
import { t } from '@/kit/i18n';
import { ListPicker } from '@/kit/picker';
import { useTyped } from '@/kit/typed/use-typed';

interface TextFormProps {
  baseId: string;
  source?: Source;
  /** Names that a new text may not have, since other sources have them. */
  taken?: string[];
  onClose: () => void;
}

/** The key of what is typed into a source, or into a new one of that base. */
export const sourceTextKey = (id: string): string => `${id}:source-text`;

export function TextForm({ baseId, source, taken = [], onClose }: TextFormProps): ReactElement {
  const typed = useTyped(sourceTextKey(source?.id ?? baseId), {
    name: source?.name ?? '',
    content: source?.text ?? '',
  });
  const { name, content } = typed.values;
  const clash = taken.includes(name.trim());
  return (
    <FormDialog
      wide
      title={source?.name ?? t('knowledge.addText')}
      ready={!clash && Boolean(name.trim() && content.trim())}
      onSubmit={() =>
        invoke('add_source', { base_id: baseId, name, content, if_taken: source ? 'replace' : 'refuse' })
      }
      typed={typed}
      onClose={onClose}
    >
      {!source && (
        <Field label={t('knowledge.name')} hint={clash ? t('knowledge.nameTaken') : undefined}>
          <Input {...typed.bind('name')} />
        </Field>
      )}
      <Field label={t('memory.text')}>
        <Textarea rows={14} {...typed.bind('content')} />
      </Field>
    </FormDialog>
  );
}

export function ChatPicker({ baseId, onClose }: { baseId: string; onClose: () => void }): ReactElement {
  const chats = useLiveQuery(() =>
    db.chats
      .orderBy('activeAt')
      .reverse()
      .filter((chat) => Boolean(chat.title) && !chat.deletedAt && !chat.parentId)
      .toArray(),
  );
  const choices = chats?.map(({ id, title }) => ({
    key: id,
    icon: MessagesSquare,
    label: title,
    run: () => invoke('extract_knowledge', { base_id: baseId, chat_id: id }),
  }));
  return <ListPicker title={t('knowledge.fromChat')} choices={choices} onClose={onClose} />;
}
