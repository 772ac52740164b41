import { rootChatId } from '@/core/chat/family';
import type { Context } from '@/core/operations/operation';
import type { Workspace } from '@/core/workspace/workspace';
import { hasPassed, type Check, type ChecksReport, type Outcome } from '@/features/checks/contract';
import type { EndedCommand } from '@/features/commands/contract';
import { basisOf, comparer, sourcesWritten } from './basis';
import { setupOfChat, workingFolderOf } from './setup';

const OUTPUT_HEAD = 4000;
const OUTPUT_TAIL = 16_000;
const WORST_FIRST = ['failed', 'outdated', 'never', 'passed'] as const;

function shortened(output: string): string {
  if (output.length <= OUTPUT_HEAD + OUTPUT_TAIL) return output;
  return `${output.slice(0, OUTPUT_HEAD)}\n[…]\n${output.slice(-OUTPUT_TAIL)}`.toWellFormed();
}

export async function recordRun(
  { db, now, secrets }: Context,
  ended: EndedCommand,
  outcomes: Map<string, Outcome>,
): Promise<void> {
  const chatId = await rootChatId(db, ended.workspace.chatId);
  const run = {
    chatId,
    output: shortened(secrets.hide(ended.output)),
    discarded: ended.isKept ? 0 : (await sourcesWritten(ended)).length,
    basis: await basisOf(ended),
    endedAt: now(),
  };
  await db.checkRuns.bulkPut([...outcomes].map(([command, outcome]) => ({ ...run, command, outcome })));
}

/** How each check stands on the files as the chat has them now. Null for a chat without a working folder. */
export async function reportOn(context: Context, workspace: Workspace): Promise<ChecksReport | null> {
  const setup = await setupOfChat(context, workspace);
  if (!setup) return null;
  const chatId = await rootChatId(context.db, workspace.chatId);
  const changeSince = comparer(workspace);
  const checks: Check[] = [];
  for (const command of setup.commands) {
    const row = await context.db.checkRuns.get([chatId, command]);
    if (!row || row.basis.folderId !== workingFolderOf(workspace)?.id) {
      checks.push({ command, state: 'never' });
      continue;
    }
    const { basis, ...run } = row;
    const changed = await changeSince(basis);
    const state = changed ? 'outdated' : hasPassed(run.outcome) ? 'passed' : 'failed';
    checks.push({ command, state, run, changed: changed && (workspace.show(changed) || './') });
  }
  const state = WORST_FIRST.find((one) => checks.some((check) => check.state === one)) ?? 'none';
  return { ...setup, state, checks };
}
