import { Sparkles } from 'lucide-react';
import type { ReactElement } from 'react';
import { draftOf } from '@/core/workspace/draft/drafts';
import { Button } from '@/kit/button';
import { db } from '@/kit/db';
import { Dialog } from '@/kit/dialog';
import { DiffList } from '@/kit/diff/file-diff';
import { invoke } from '@/kit/engine';
import { Field, Textarea } from '@/kit/field';
import { t } from '@/kit/i18n';
import { showToast } from '@/kit/toasts';
import { DiscardButton } from '@/kit/typed/notices';
import { useFromDisk, useRevision } from '@/kit/use-files';
import { useTask } from '@/kit/use-task';
import { PlanView } from './plan-view';
import { useChatTitle, useProposed } from './proposed';

interface ApplyDialogProps {
  chatId: string;
  branch: string;
  onClose: () => void;
}

/** Applies the draft and commits its files. The diff is against HEAD, so it shows all that the commit would hold. */
export function ApplyDialog({ chatId, branch, onClose }: ApplyDialogProps): ReactElement {
  const typed = useProposed(`${chatId}:commit`, { message: useChatTitle(chatId) });
  const { message } = typed.values;
  const [busy, start] = useTask();
  const [isWriting, startWriting] = useTask();
  const {
    value: plan,
    failure,
    reload,
  } = useFromDisk(useRevision(chatId), async () => ({
    files: await draftOf(db, chatId),
    ...(await invoke('plan_commit', { new_branch: branch }, chatId)),
  }));
  async function commit(): Promise<void> {
    const request = { files: plan?.files ?? [], message, fingerprint: plan?.fingerprint ?? '' };
    const said = await invoke('apply_and_commit', request, chatId).catch((error: unknown) =>
      reload().then(() => Promise.reject(error)),
    );
    typed.discard();
    showToast({ text: t('git.appliedAndCommitted', { commit: said.split('\n')[0] ?? '' }) });
    onClose();
  }
  const actions = (
    <>
      <DiscardButton typed={typed} />
      <Button variant="primary" disabled={busy || !plan || !message.trim()} onClick={() => start(commit)}>
        {t('git.applyAndCommit')}
      </Button>
    </>
  );
  return (
    <Dialog wide title={t('git.applyAndCommit')} actions={actions} onClose={onClose}>
      <p className="text-muted">{t('git.applyHint', { branch })}</p>
      <Field label={t('git.description')}>
        <Textarea autoFocus rows={3} readOnly={isWriting} {...typed.bind('message')} />
      </Field>
      <Button
        icon={Sparkles}
        disabled={isWriting || !plan}
        onClick={() =>
          startWriting(() =>
            invoke('propose_commit_message', {}, chatId).then((text) => typed.set({ message: text })),
          )
        }
      >
        {t(isWriting ? 'git.writing' : 'git.propose')}
      </Button>
      <PlanView failure={failure} reload={reload}>
        {plan && <DiffList changes={plan.changes} />}
      </PlanView>
    </Dialog>
  );
}
