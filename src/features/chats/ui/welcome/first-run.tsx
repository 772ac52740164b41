import { clsx } from 'clsx';
import { Check } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { canPickFolders } from '@/kit/folders/access';
import { t } from '@/kit/i18n';
import { Slot } from '@/kit/slots';
import { FolderButtons } from './folder-buttons';

interface StepProps {
  number: number;
  state: 'done' | 'next' | 'later';
  title: string;
  text?: string;
  children?: ReactNode;
}

const MARKS = {
  done: 'bg-good-soft text-good',
  next: 'bg-accent text-on-accent',
  later: 'border text-muted',
};

function Step({ number, state, title, text, children }: StepProps): ReactElement {
  return (
    <li aria-current={state === 'next' ? 'step' : undefined} className="group flex gap-3">
      <div className="flex flex-col items-center gap-1.5 pb-1.5">
        <span
          className={clsx('grid size-6 place-items-center rounded-full text-xs font-semibold', MARKS[state])}
        >
          {state === 'done' ? <Check className="size-3.5" /> : number}
        </span>
        <span className="w-px flex-1 bg-line group-last:hidden" />
      </div>
      <div className="min-w-0 flex-1 pb-6 group-last:pb-0">
        <h3 className="text-base leading-6 font-semibold">{title}</h3>
        {text && <p className="text-muted wrap-anywhere">{text}</p>}
        {state !== 'done' && children && <div className="mt-3">{children}</div>}
      </div>
    </li>
  );
}

interface FirstRunProps {
  chatId: string;
  model: string | undefined;
  hasFolder: boolean;
}

/** The way to a first answer. The two steps can be taken in either order. */
export function FirstRun({ chatId, model, hasFolder }: FirstRunProps): ReactElement {
  return (
    <div className="min-h-0 flex-1 overflow-y-auto">
      <div className="mx-auto w-full max-w-2xl px-4 py-6 md:px-5 md:pt-[8vh]">
        <div className="mb-7 flex items-center gap-4">
          <img src="icon.svg" alt="" className="size-12 max-sm:hidden" />
          <div>
            <h2 className="text-xl font-semibold tracking-tight">{t('welcome.title')}</h2>
            <p className="text-base text-muted">{t('first.tagline')}</p>
          </div>
        </div>
        <ol>
          <Step
            number={1}
            state={model ? 'done' : 'next'}
            title={t('first.model')}
            text={model ? t('first.modelDone', { model }) : undefined}
          >
            <Slot of="chat.chooseModel" />
          </Step>
          <Step
            number={2}
            state={hasFolder ? 'done' : model ? 'next' : 'later'}
            title={t('welcome.needsFolder')}
            text={t(
              hasFolder
                ? 'first.folderDone'
                : canPickFolders
                  ? 'welcome.needsFolderHint'
                  : 'folders.noPicker',
            )}
          >
            <div className="flex flex-wrap gap-2">
              <FolderButtons chatId={chatId} primary={Boolean(model)} />
            </div>
          </Step>
          <Step number={3} state="later" title={t('first.ask')} text={t('first.askHint')} />
        </ol>
      </div>
    </div>
  );
}
