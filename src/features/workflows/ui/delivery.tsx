import { useLiveQuery } from 'dexie-react-hooks';
import { useState, type ReactElement } from 'react';
import { draftOf } from '@/core/workspace/draft/drafts';
import type { BranchCommit } from '@/features/git/contract';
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

function branchPrefix(workflowName = ''): string {
  const words = workflowName.toLowerCase().match(/[a-z0-9]+/g) ?? ['workflow'];
  return `maintenance/${words.slice(0, 5).join('-')}`;
}

export function Delivery({ asked, message }: { asked: Asked; message: string }): ReactElement {
  const runId = asked.run_id;
  const files = useLiveQuery(() => draftOf(db, runId), [runId]) ?? [];
  const name = useLiveQuery(async () => (await db.workflowRuns.get(runId))?.definition.name, [runId]);
  const [busy, start] = useTask();
  const [branching, setBranching] = useState(false);
  const deliver = (to: 'folder' | 'branch' | 'nowhere', commit?: BranchCommit): Promise<void> =>
    invoke('deliver_run', { ...asked, to, files, commit }, runId);
  return (
    <>
      <p className="whitespace-pre-line wrap-anywhere">{message}</p>
      {/* Above the diff, which can be long. */}
      <div className="flex flex-wrap gap-2">
        {(['folder', 'branch', 'nowhere'] as const).map((to) => (
          <Button
            key={to}
            variant={to === 'folder' ? 'primary' : 'plain'}
            disabled={busy || files.length === 0}
            onClick={() => (to === 'branch' ? setBranching(true) : start(() => deliver(to)))}
          >
            {t(`workflow.deliver.${to}`)}
          </Button>
        ))}
      </div>
      {files.length > 0 && <Slot of="changes.aboutDraft" chatId={runId} />}
      <Slot of="changes.diffs" chatId={runId} files={files} />
      {branching && (
        <Slot
          of="git.branchDialog"
          chatId={runId}
          prefix={branchPrefix(name)}
          message={message}
          onCommit={(commit) => deliver('branch', commit)}
          onClose={() => setBranching(false)}
        />
      )}
    </>
  );
}
