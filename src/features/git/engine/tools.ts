import type { Context } from '@/core/operations/operation';
import type { FileChange } from '@/core/workspace/records';
import type { CommitSummary, GitResult } from '@/features/git/contract';
import { change, describe, tryCommand } from './command-line';
import { makeCommit, nothingToCommit, planCommit, type Selection } from './commands/commit';
import { log } from './commands/log';
import { gitError } from './errors';
import { assertNamed, openRepository, personOf, type Printed } from './repository';
import { walk } from './revisions';
import { assertWritable, changesFor } from './settle/settle';
import { subjectOf } from './store/formats';

export { change, runCommandLine, tryCommand } from './command-line';

/** How many commits `git_log` gives without a limit. */
const LOGGED = 20;

export function textOf({ stdout, stderr, exitCode }: Printed): string {
  if (exitCode !== 0) throw gitError((stderr + stdout).trim());
  return stdout + stderr;
}

/** A tool's paths start at the working folder, and a command's at its directory. */
export async function wholePaths(context: Context, paths: string[] = []): Promise<string[]> {
  const workspace = await context.workspace();
  return paths.map((path) => workspace.resolve(path));
}

export async function read(
  context: Context,
  { path, paths }: { path?: string; paths?: string[] },
  args: string[],
): Promise<string> {
  const operands = args[0] === 'branch' ? [] : ['--', ...(await wholePaths(context, paths))];
  if (args[0] !== 'log')
    return textOf((await tryCommand({ path, args: [...args, ...operands] }, context)).result);
  const repository = await openRepository(context, { path, isReading: true });
  if ((await repository.refs.listRefs()).length === 0 && !(await repository.refs.resolve('HEAD')))
    return 'There are no commits yet.\n';
  return textOf(await log(repository, [...args.slice(1), ...operands], LOGGED));
}

export interface CommitFiles {
  path?: string;
  paths?: string[];
  tracked?: boolean;
  new_branch?: string;
}

async function selectionOf(
  { paths, tracked, new_branch: newBranch }: CommitFiles,
  context: Context,
): Promise<Selection> {
  return { paths: await wholePaths(context, paths), tracked, newBranch };
}

export function commitFiles(
  request: CommitFiles & { message: string; fingerprint?: string },
  context: Context,
): Promise<GitResult> {
  return change('git_commit', context, async () => {
    const { path, message, fingerprint } = request;
    const repository = await openRepository(context, { path });
    await assertWritable(repository);
    const result = await makeCommit(repository, {
      ...(await selectionOf(request, context)),
      message,
      fingerprint,
    });
    if (result.exitCode !== 0) throw result.stdout ? nothingToCommit() : gitError(result.stderr.trim());
    return { repository, result, command: describe(['commit']) };
  });
}

export async function previewCommit(
  request: CommitFiles,
  context: Context,
): Promise<{ changes: FileChange[]; fingerprint: string }> {
  const repository = await openRepository(context, { path: request.path });
  await assertWritable(repository);
  const { differences, fingerprint } = await planCommit(repository, await selectionOf(request, context));
  if (differences.length === 0) throw nothingToCommit();
  assertNamed(personOf(repository, 'AUTHOR'));
  return { changes: await changesFor(repository, differences), fingerprint };
}

export async function recentCommits(context: Context, limit: number): Promise<CommitSummary[]> {
  const repository = await openRepository(context, { isReading: true });
  const head = await repository.refs.resolve('HEAD');
  const found: CommitSummary[] = [];
  for await (const { oid, message, author } of walk(repository, { from: head ? [head] : [], not: [] }))
    if (
      found.push({ oid, subject: subjectOf(message), author: author.name, at: author.time * 1000 }) >= limit
    )
      break;
  return found;
}
