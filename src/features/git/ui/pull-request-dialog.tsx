import { useState, type ReactElement } from 'react';
import type { PullRequestDialogProps } from '@/features/git/contract';
import { Button } from '@/kit/button';
import { Dialog } from '@/kit/dialog';
import { DiffList } from '@/kit/diff/file-diff';
import { invoke } from '@/kit/engine';
import { Field, Input, Textarea } from '@/kit/field';
import { t } from '@/kit/i18n';
import { useFromDisk, useRevision } from '@/kit/use-files';
import { useTask } from '@/kit/use-task';
import { FACTS, PushFacts } from './effect';
import { PlanView } from './plan-view';
import { useProposed } from './proposed';

/** Shows all that would leave the machine: the draft's diff, and each earlier commit that the remote lacks. */
export function PullRequestDialog({
  chatId,
  prefix,
  message,
  onOpen,
  onClose,
}: PullRequestDialogProps): ReactElement {
  const [subject, ...rest] = message?.split('\n') ?? [];
  const [title, setTitle, forgetTitle] = useProposed(chatId, 'title', subject);
  const [body, setBody, forgetBody] = useProposed(chatId, 'body', rest.join('\n').trim());
  const [suggested] = useState(() => `${prefix}-${Date.now().toString(36)}`);
  const [names, setNames] = useState<{ branch?: string; base?: string }>({});
  const [busy, start] = useTask();
  const {
    value: plan,
    failure,
    reload,
  } = useFromDisk(useRevision(chatId), () => invoke('plan_pull_request', { title: prefix }, chatId));
  const { branch = plan?.isBranchFree ? suggested : (plan?.branch ?? ''), base = plan?.base ?? '' } = names;
  async function open(): Promise<void> {
    await onOpen({ title, body, branch, base, fingerprint: plan?.fingerprint ?? '' }).catch(
      (error: unknown) => reload().then(() => Promise.reject(error)),
    );
    [forgetTitle, forgetBody].forEach((forget) => forget());
    onClose();
  }
  const actions = (
    <Button
      variant="primary"
      disabled={busy || !plan || [title, branch, base].some((text) => !text.trim())}
      onClick={() => start(open)}
    >
      {t(busy ? 'git.pushing' : plan?.open ? 'git.push' : 'git.pushAndOpen')}
    </Button>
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
              <Input
                autoFocus
                maxLength={250}
                value={title}
                onChange={({ target }) => setTitle(target.value)}
              />
            </Field>
            {!plan.open && (
              <>
                <Field label={t('git.body')}>
                  <Textarea rows={3} value={body} onChange={({ target }) => setBody(target.value)} />
                </Field>
                <div className="grid gap-4 sm:grid-cols-2">
                  <Field label={t('git.branch')}>
                    <Input
                      readOnly={!plan.isBranchFree}
                      value={branch}
                      onChange={({ target }) => setNames({ ...names, branch: target.value })}
                    />
                  </Field>
                  <Field label={t('git.base')}>
                    <Input
                      value={base}
                      onChange={({ target }) => setNames({ ...names, base: target.value })}
                    />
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
