import { DeskhandError } from '@/base/errors';
import type { Ask } from '@/core/chat/records';
import { ApprovalNeeded } from '@/core/operations/approval';
import type { Context } from '@/core/operations/operation';
import type { GitResult } from '@/features/git/contract';
import type { CommandFiles } from './command-files';
import { missingPackages, unknownExtras } from './packages';

export interface HostOperations {
  invoke: (name: string, input: Record<string, unknown>) => Promise<string>;
  /** What the command has to ask, if git has only rehearsed some of its steps. It must not end in any other way then. */
  question: () => ApprovalNeeded | undefined;
}

/** How often a script may call git. */
function gitCallsIn(source: string): number {
  return /\b(for|while|until|xargs|-exec)\b.*\bgit\b/s.test(source)
    ? Infinity
    : (source.match(/(?<![\w./-])git[\s"']/g)?.length ?? 0);
}

/**
 * The operations that a command may call. One that needs approval ends the command, which then runs again from its
 * start. That must not repeat a commit, so git rehearses all of a command's steps, and one card asks about them.
 */
export function hostOperations(
  { source, isTrial }: { source: string; isTrial?: boolean },
  context: Context,
  files: CommandFiles,
): HostOperations {
  const rehearsed: Ask[] = [];
  let gitCallsLeft = gitCallsIn(source);
  let wroteToGit = false;
  let queue: Promise<unknown> = Promise.resolve();

  function question(): ApprovalNeeded | undefined {
    const [first, ...later] = rehearsed;
    return first && new ApprovalNeeded(first.name, later.length > 0 ? { ...first, later } : first);
  }

  async function runGit(input: Record<string, unknown>): Promise<GitResult> {
    gitCallsLeft--;
    let result: GitResult;
    try {
      result = (await context.invokeByName('run_git', { ...input, read_only: isTrial })).value as GitResult;
      wroteToGit ||= Boolean(result.isLasting);
    } catch (error) {
      if (!(error instanceof ApprovalNeeded) || !error.asks || !error.rehearsed || wroteToGit) throw error;
      rehearsed.push(error.asks);
      result = error.rehearsed as GitResult;
    }
    if (rehearsed.length > 0 && gitCallsLeft <= 0) throw question();
    files.forget(result.changed);
    return result;
  }

  async function install(input: Record<string, unknown>): Promise<string> {
    if ((await missingPackages(context.db, input.packages)).length === 0)
      return ['Installed.', ...(await unknownExtras(context.db, input.packages))].join(' ');
    if (isTrial)
      throw new Error(
        `A check downloads nothing. Install this in Settings → Sandbox: ${[input.packages].flat().join(' ')}`,
      );
    return (await context.invokeByName('install_python_packages', input)).text;
  }

  async function invoke(name: string, input: Record<string, unknown>): Promise<string> {
    if (name !== 'run_git' && name !== 'install_python_packages')
      throw new Error(`${name} is not available in the sandbox.`);
    if (!isTrial) await files.flush();
    try {
      return name === 'run_git' ? JSON.stringify(await runGit(input)) : await install(input);
    } catch (error) {
      if (!(error instanceof ApprovalNeeded) || !wroteToGit) throw error;
      throw new DeskhandError(
        'not_run_again',
        'The command came to a step that the user has not approved, after it had written to git, and was ended there. Run the rest as a command of its own.',
      );
    }
  }

  return {
    question,
    invoke(name, input) {
      // The stages of a pipeline run side by side, and each git must see what the one before it did.
      const answer = queue.then(() => invoke(name, input));
      queue = answer.catch(() => {});
      return answer;
    },
  };
}
