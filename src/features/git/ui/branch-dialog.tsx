import { useState, type ReactElement } from 'react';
import type { BranchDialogProps } from '@/features/git/contract';
import { Button } from '@/kit/button';
import { Dialog } from '@/kit/dialog';
import { DiffList } from '@/kit/diff/file-diff';
import { invoke } from '@/kit/engine';
import { Field, Input, Textarea } from '@/kit/field';
import { t } from '@/kit/i18n';
import { showToast } from '@/kit/toasts';
import { DiscardButton } from '@/kit/typed/notices';
import { useFromDisk, useRevision } from '@/kit/use-files';
import { useTask } from '@/kit/use-task';
import { PlanView } from './plan-view';
import { useChatTitle, useProposed } from './proposed';

/** Commits the draft to a new branch. The diff is against HEAD, so it shows all that the commit would hold. */
export function BranchDialog({
  chatId,
  prefix,
  onCommit,
  onClose,
  ...given
}: BranchDialogProps): ReactElement {
  const [suggested] = useState(() => `${prefix}-${Date.now().toString(36)}`);
  const title = useChatTitle(chatId);
  const typed = useProposed(`${chatId}:commit`, { branch: suggested, message: given.message ?? title });
  const { branch, message } = typed.values;
  const [busy, start] = useTask();
  const {
    value: plan,
    failure,
    reload,
  } = useFromDisk(useRevision(chatId), () => invoke('plan_commit', { new_branch: suggested }, chatId));
  async function commit(): Promise<void> {
    await onCommit({ branch, message, fingerprint: plan?.fingerprint ?? '' }).catch((error: unknown) =>
      reload().then(() => Promise.reject(error)),
    );
    typed.discard();
    showToast({ text: t('git.committed', { branch }) });
    onClose();
  }
  const actions = (
    <>
      <DiscardButton typed={typed} />
      <Button
        variant="primary"
        disabled={busy || !plan || !message.trim() || !branch.trim()}
        onClick={() => start(commit)}
      >
        {t('git.commit')}
      </Button>
    </>
  );
  return (
    <Dialog wide title={t('git.toBranch')} actions={actions} onClose={onClose}>
      <p className="text-muted">{t('git.toBranchHint')}</p>
      <Field label={t('git.branch')}>
        <Input {...typed.bind('branch')} />
      </Field>
      <Field label={t('git.description')}>
        <Textarea autoFocus rows={3} {...typed.bind('message')} />
      </Field>
      <PlanView failure={failure} reload={reload}>
        {plan && <DiffList changes={plan.changes} />}
      </PlanView>
    </Dialog>
  );
}
