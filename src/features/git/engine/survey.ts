import { DeskhandError } from '@/base/errors';
import { childOf } from '@/base/paths';
import type { Situation } from '@/core/chat/records';
import { sleep } from '@/core/models/waiting';
import { invoke } from '@/core/operations/invoke';
import type { Runtime } from '@/core/operations/operation';
import type { Workspace } from '@/core/workspace/workspace';

/** The first status of a large repository reads all of it. The message does not wait for that. */
const PATIENCE_MS = 3000;

/** Tells the model the branch, and whether the tree is clean. */
export async function survey(runtime: Runtime, workspace: Workspace): Promise<Situation> {
  const { workingDirectory: root, chatId } = workspace;
  async function ask(name: 'git_status' | 'git_branch', input: object): Promise<string> {
    const caller = { kind: 'user', chatId } as const;
    const { signal } = new AbortController();
    return (
      await invoke(runtime, { id: runtime.newId(), name, input, caller, signal, isLookup: true })
    ).text.trim();
  }
  const waiting = new AbortController();
  try {
    if (root === null || !(await workspace.statTrue(childOf(root, '.git')))) return { Git: '' };
    const branch = await ask('git_branch', { current: true });
    const place = branch ? `On branch ${branch}.` : 'HEAD is detached.';
    const tree = await Promise.race([
      ask('git_status', { branch: true }).then(
        (status) => (/\n(?!\[)/.test(status) ? ' There are uncommitted changes.' : ' The tree is clean.'),
        () => '',
      ),
      sleep(PATIENCE_MS, waiting.signal).then(() => ''),
    ]);
    return { Git: place + tree };
  } catch (error) {
    // A git command tells the model what is wrong, once it tries one.
    if (error instanceof DeskhandError) return { Git: '' };
    throw error;
  } finally {
    waiting.abort();
  }
}
