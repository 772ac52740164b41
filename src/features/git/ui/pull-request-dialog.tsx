import { useState, type ReactElement } from 'react';
import type { PullRequestDialogProps } from '@/features/git/contract';
import { Button } from '@/kit/button';
import { Dialog } from '@/kit/dialog';
import { DiffList } from '@/kit/diff/file-diff';
import { invoke } from '@/kit/engine';
import { Field, Input, Textarea } from '@/kit/field';
import { t } from '@/kit/i18n';
import { DiscardButton } from '@/kit/typed/notices';
import { useFromDisk, useRevision } from '@/kit/use-files';
import { useTask } from '@/kit/use-task';
import { FACTS, PushFacts } from './effect';
import { PlanView } from './plan-view';
import { useChatTitle, useProposed } from './proposed';

/** Shows all that would leave the machine: the draft's diff, and each earlier commit that the remote lacks. */
export function PullRequestDialog({
  chatId,
  prefix,
  message,
  onOpen,
  onClose,
}: PullRequestDialogProps): ReactElement {
  const [subject, ...rest] = message?.split('\n') ?? [];
  const chatTitle = useChatTitle(chatId);
  const [suggested] = useState(() => `${prefix}-${Date.now().toString(36)}`);
  const [busy, start] = useTask();
  const {
    value: plan,
    failure,
    reload,
  } = useFromDisk(useRevision(chatId), () => invoke('plan_pull_request', { title: prefix }, chatId));
  const typed = useProposed(`${chatId}:pull-request`, {
    title: subject ?? chatTitle,
    body: rest.join('\n').trim(),
    branch: suggested,
    base: plan?.base ?? '',
  });
  const { title, body, base } = typed.values;
  const branch = plan?.isBranchFree ? typed.values.branch : (plan?.branch ?? '');
  async function open(): Promise<void> {
    await onOpen({ title, body, branch, base, fingerprint: plan?.fingerprint ?? '' }).catch(
      (error: unknown) => reload().then(() => Promise.reject(error)),
    );
    typed.discard();
    onClose();
  }
  const actions = (
    <>
      <DiscardButton typed={typed} />
      <Button
        variant="primary"
        disabled={busy || !plan || [title, branch, base].some((text) => !text.trim())}
        onClick={() => start(open)}
      >
        {t(busy ? 'git.pushing' : plan?.open ? 'git.push' : 'git.pushAndOpen')}
      </Button>
    </>
  );
  return (
    <Dialog
      wide
      title={plan?.open ? t('git.pushTo', { number: plan.open.number }) : t('git.openPullRequest')}
      actions={actions}
      onClose={onClose}
    >
      <PlanView failure={failure} reload={reload}>
        {plan && (
          <>
            <Field label={t(plan.open ? 'git.description' : 'git.title')}>
              <Input autoFocus {...typed.bind('title')} />
            </Field>
            {!plan.open && (
              <>
                <Field label={t('git.body')}>
                  <Textarea rows={3} {...typed.bind('body')} />
                </Field>
                <div className="grid gap-4 sm:grid-cols-2">
                  <Field label={t('git.branch')}>
                    <Input
                      readOnly={!plan.isBranchFree}
                      value={branch}
                      onChange={({ target }) => typed.set({ branch: target.value })}
                    />
                  </Field>
                  <Field label={t('git.base')}>
                    <Input {...typed.bind('base')} />
                  </Field>
                </div>
              </>
            )}
            <dl className={FACTS}>
              <PushFacts
                push={{ ...plan.push, ref: `refs/heads/${branch}` }}
                besideDraft={plan.changes.length > 0}
              />
            </dl>
            {plan.changes.length > 0 && <DiffList changes={plan.changes} />}
          </>
        )}
      </PlanView>
    </Dialog>
  );
}
