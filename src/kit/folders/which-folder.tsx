import type { ReactElement, ReactNode } from 'react';
import { create } from 'zustand';
import type { Failure } from '@/base/errors';
import { Button } from '@/kit/button';
import { describeFailure, t } from '@/kit/i18n';
import { Notice } from '@/kit/notice';
import { deferred } from '@/kit/slots';

const WhichFolderDialog = deferred(async () => (await import('./which-folder-dialog')).WhichFolderDialog);

interface FolderQuestion {
  /** A `folder_missing` or a `folder_unknown`. */
  failure: Failure;
  /** What was being done, to do again once the folder is known. */
  onAnswer?: () => void;
}

const useQuestion = create<{ question: FolderQuestion | null }>(() => ({ question: null }));

export function askWhichFolder(question: FolderQuestion): void {
  useQuestion.setState({ question });
}

export function WhichFolder(): ReactElement {
  const question = useQuestion((state) => state.question);
  return (
    <>
      {question && (
        <WhichFolderDialog {...question} onClose={() => useQuestion.setState({ question: null })} />
      )}
    </>
  );
}

interface NoticeProps {
  chatId: string;
  failure: Failure;
  /** Other ways on. */
  children?: ReactNode;
}

export function WhichFolderNotice({ chatId, failure, children }: NoticeProps): ReactElement {
  const asked = { ...failure, details: { ...failure.details, chat: chatId } };
  return (
    <Notice tone="warn" text={describeFailure(failure)}>
      <Button variant="primary" onClick={() => askWhichFolder({ failure: asked })}>
        {t('folders.sayWhich')}
      </Button>
      {children}
    </Notice>
  );
}
