import { useLiveQuery } from 'dexie-react-hooks';
import { useState, type ReactElement } from 'react';
import type { InputOf } from '@/core/operations/names';
import { draftOf } from '@/core/workspace/draft/drafts';
import { Button } from '@/kit/button';
import { db } from '@/kit/db';
import { invoke } from '@/kit/engine';
import { t } from '@/kit/i18n';
import { Slot } from '@/kit/slots';
import { useTask } from '@/kit/use-task';

/** Names one question of a run. */
export interface Asked {
  run_id: string;
  node: string;
  token: string;
}

const WAYS = ['folder', 'branch', 'pull_request', 'nowhere'] as const;
type Way = (typeof WAYS)[number];

function branchPrefix(workflowName = ''): string {
  const words = workflowName.toLowerCase().match(/[a-z0-9]+/g) ?? ['workflow'];
  return `maintenance/${words.slice(0, 5).join('-')}`;
}

export function Delivery({ asked, message }: { asked: Asked; message: string }): ReactElement {
  const runId = asked.run_id;
  const files = useLiveQuery(() => draftOf(db, runId), [runId]) ?? [];
  const name = useLiveQuery(async () => (await db.workflowRuns.get(runId))?.definition.name, [runId]);
  const [busy, start] = useTask();
  const [asking, setAsking] = useState<Way | null>(null);
  const deliver = (
    to: Way,
    details?: Pick<InputOf<'deliver_run'>, 'commit' | 'pull_request'>,
  ): Promise<void> => invoke('deliver_run', { ...asked, to, files, ...details }, runId);
  const dialog = { chatId: runId, prefix: branchPrefix(name), message, onClose: () => setAsking(null) };
  return (
    <>
      <p className="whitespace-pre-line wrap-anywhere">{message}</p>
      {/* Above the diff, which can be long. */}
      <div className="flex flex-wrap gap-2">
        {WAYS.map((to) => (
          <Button
            key={to}
            variant={to === 'folder' ? 'primary' : 'plain'}
            disabled={busy || files.length === 0}
            onClick={() =>
              to === 'branch' || to === 'pull_request' ? setAsking(to) : start(() => deliver(to))
            }
          >
            {t(`workflow.deliver.${to}`)}
          </Button>
        ))}
      </div>
      {files.length > 0 && <Slot of="changes.aboutDraft" chatId={runId} />}
      <Slot of="changes.diffs" chatId={runId} files={files} />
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
