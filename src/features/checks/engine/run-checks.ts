import { liveQuery } from 'dexie';
import { found } from '@/base/errors';
import { rootChatId } from '@/core/chat/family';
import type { Context, Result } from '@/core/operations/operation';
import { denied, policyOf } from '@/core/operations/policy';
import { openWorkspace } from '@/core/workspace/open';
import type { Check, ChecksReport } from '@/features/checks/contract';
import { readCommandLine } from './command-line';
import { NOTHING_FOUND, outcomeOf } from './outcome';
import { recordRun, reportOn } from './runs';
import { setupOfChat } from './setup';

const SECONDS = 600;
const TOLD_PROBLEMS = 10;
const TOLD_OUTPUT = 1500;

type Runner = Context<'sandbox' | 'search'>;

async function runOne(command: string, chatId: string, context: Runner): Promise<void> {
  const tryCommand = found(context.hooks.find((hook) => hook.tryCommand)?.tryCommand, 'sandbox');
  const workspace = await openWorkspace(context, chatId);
  const looksBehindPipe = readCommandLine(command, workspace.workingDirectory ?? '')?.isPiped === true;
  const ended = await tryCommand(
    { source: command, seconds: SECONDS, looksBehindPipe },
    { ...context, workspace: async () => workspace },
  );
  const outcome = outcomeOf(ended, context.secrets) ?? { ...NOTHING_FOUND, exitCode: ended.exitCode };
  await recordRun(context, ended, new Map([[command, outcome]]));
}

async function runAll(commands: string[], chatId: string, context: Runner): Promise<void> {
  const { db, callId } = context;
  const stop = new AbortController();
  const signal = AbortSignal.any([context.signal, stop.signal]);
  await db.runningChecks.put({ chatId, command: '', callId, isStopped: false });
  const watch = liveQuery(() => db.runningChecks.get(chatId)).subscribe((row) => {
    if (row?.isStopped) stop.abort();
  });
  try {
    for (const command of commands) {
      await db.runningChecks.update(chatId, { command });
      await runOne(command, chatId, { ...context, signal });
    }
  } catch (error) {
    if (!stop.signal.aborted) throw error;
  } finally {
    watch.unsubscribe();
    await db.runningChecks.delete(chatId);
  }
}

function describeCheck({ command, state, run }: Check): string {
  if (!run || state === 'outdated') return `${command}: has not run on these files.`;
  const { problems, exitCode, ...counts } = run.outcome;
  const figures = Object.entries(counts).flatMap(([word, count]) => (count > 0 ? `${count} ${word}` : []));
  if (exitCode !== 0) figures.push(exitCode === null ? `ended after ${SECONDS} s` : `exit code ${exitCode}`);
  const details = problems
    .slice(0, TOLD_PROBLEMS)
    .map(
      ({ name, message, path, line }) =>
        `- ${[[path, line].filter(Boolean).join(':'), name, message].filter(Boolean).join(': ')}`,
    );
  if (state === 'failed' && details.length === 0) details.push(run.output.slice(-TOLD_OUTPUT).trim());
  return [`${command}: ${state}${figures.length > 0 ? ` (${figures.join(', ')})` : ''}.`, ...details].join(
    '\n',
  );
}

function describe(report: ChecksReport | null): string {
  const lines = report?.checks.length ? report.checks.map(describeCheck) : ['There is no check to run.'];
  if (report?.unrunnable.length)
    lines.push(`Not checked, since a browser tab cannot run it: ${report.unrunnable.join(', ')}.`);
  return lines.join('\n');
}

/** Runs every check on the chat's draft, and keeps nothing that they write. */
export async function runChecks(
  context: Runner,
): Promise<Result<Pick<ChecksReport, 'state' | 'unrunnable'>>> {
  const workspace = await context.workspace();
  const chatId = await rootChatId(context.db, workspace.chatId);
  const commands = (await setupOfChat(context, workspace))?.commands ?? [];
  if (commands.length > 0 && context.caller.kind !== 'user') {
    const policy = policyOf({ name: 'run_command', risk: 'sandbox' }, context.settings);
    if (policy === 'deny') throw denied('run_command');
    if (policy === 'ask') context.confirm({ name: 'run_command', input: { command: commands.join('\n') } });
  }
  await context.withLock(`checks:${chatId}`, () => runAll(commands, chatId, context));
  const report = await reportOn(context, await openWorkspace(context, chatId));
  return {
    text: describe(report),
    value: { state: report?.state ?? 'none', unrunnable: report?.unrunnable ?? [] },
  };
}
