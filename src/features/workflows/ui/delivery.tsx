import { useLiveQuery } from 'dexie-react-hooks';
import { useState, type ReactElement } from 'react';
import { hasCode } from '@/base/errors';
import type { InputOf } from '@/core/operations/names';
import { draftOf } from '@/core/workspace/draft/drafts';
import { Button } from '@/kit/button';
import { db } from '@/kit/db';
import { invoke } from '@/kit/engine';
import { t } from '@/kit/i18n';
import { Markdown } from '@/kit/markdown/markdown';
import { Notice } from '@/kit/notice';
import { Slot } from '@/kit/slots';
import { useTask } from '@/kit/use-task';
import { RunReport } from './run-report';
import type { ShownRun } from './use-run';

/** Names one question of a run. */
export interface Asked {
  run_id: string;
  node: string;
  token: string;
}

const WAYS = ['folder', 'branch', 'pull_request', 'nowhere'] as const;
type Way = (typeof WAYS)[number];

function branchPrefix(workflowName: string): string {
  const words = workflowName.toLowerCase().match(/[a-z0-9]+/g) ?? ['workflow'];
  return `maintenance/${words.slice(0, 5).join('-')}`;
}

interface DeliveryProps {
  shown: ShownRun;
  asked: Asked;
  message: string;
}

export function Delivery({ shown: { run, chatId, task }, asked, message }: DeliveryProps): ReactElement {
  const files = useLiveQuery(() => draftOf(db, chatId), [chatId]) ?? [];
  const [busy, start] = useTask();
  const [asking, setAsking] = useState<Way | null>(null);
  const deliver = (
    to: Way,
    details?: Pick<InputOf<'deliver_run'>, 'commit' | 'pull_request'>,
  ): Promise<void> => invoke('deliver_run', { ...asked, to, files, ...details }, chatId);
  async function deliverPlainly(to: Way): Promise<void> {
    try {
      await deliver(to);
    } catch (error) {
      // The draft below shows a conflict, with the choices that settle it.
      const isShown =
        hasCode(error, 'changed_on_disk') && (await draftOf(db, chatId)).some((file) => file.conflict);
      if (!isShown) throw error;
    }
  }
  const dialog = {
    chatId,
    prefix: branchPrefix(run.definition.name),
    message,
    onClose: () => setAsking(null),
  };
  return (
    <>
      {message !== task?.title && <Markdown text={message} />}
      <RunReport run={run} shown={message} />
      {files.some(({ conflict }) => conflict) && <Notice tone="bad" text={t('workflow.deliver.conflict')} />}
      {/* Above the diff, which can be long. */}
      <div className="flex flex-wrap gap-2">
        {WAYS.map((to) => (
          <Button
            key={to}
            variant={to === 'folder' ? 'primary' : 'plain'}
            disabled={busy || files.length === 0}
            onClick={() =>
              to === 'branch' || to === 'pull_request' ? setAsking(to) : start(() => deliverPlainly(to))
            }
          >
            {t(`workflow.deliver.${to}`)}
          </Button>
        ))}
      </div>
      <Slot of="changes.draft" chatId={chatId} ownButtons ownSending={task !== undefined} />
      {task?.status === 'in_review' && <Slot of="work.sendBack" task={task} />}
      {asking === 'branch' && (
        <Slot of="git.branchDialog" {...dialog} onCommit={(commit) => deliver('branch', { commit })} />
      )}
      {asking === 'pull_request' && (
        <Slot
          of="git.pullRequestDialog"
          {...dialog}
          onOpen={(request) => deliver('pull_request', { pull_request: request })}
        />
      )}
    </>
  );
}
