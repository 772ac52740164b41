import { DeskhandError } from '@/base/errors';
import { childOf } from '@/base/paths';
import type { Situation } from '@/core/chat/records';
import { sleep } from '@/core/models/waiting';
import { invoke } from '@/core/operations/invoke';
import type { Result, Runtime } from '@/core/operations/operation';
import type { Workspace } from '@/core/workspace/workspace';
import type { Overview } from '@/features/git/contract';

/** The first status of a large repository reads all of it. The message does not wait for that. */
const PATIENCE_MS = 3000;

const WITH_REMOTE =
  ' git can fetch and push. When asked for a pull request or a CI run, use open_pull_request.';

/** Tells the model the branch, and whether the tree is clean. */
export async function survey(runtime: Runtime, workspace: Workspace): Promise<Situation> {
  const { workingDirectory: root, chatId } = workspace;
  function ask(name: 'git_status' | 'read_branch'): Promise<Result<unknown>> {
    const caller = { kind: 'user', chatId } as const;
    const { signal } = new AbortController();
    return invoke(runtime, { id: runtime.newId(), name, input: {}, caller, signal, isLookup: true });
  }
  const waiting = new AbortController();
  try {
    if (root === null || !(await workspace.statTrue(childOf(root, '.git')))) return { Git: '' };
    const { branch, remoteUrl } = ((await ask('read_branch')).value as Overview | null) ?? {};
    const place = branch ? `On branch ${branch}.` : 'HEAD is detached.';
    // Loading git's code is no part of the wait.
    await import('./tools');
    const tree = await Promise.race([
      ask('git_status').then(
        ({ text }) => (/\n[^[]/.test(text) ? ' There are uncommitted changes.' : ' The tree is clean.'),
        () => '',
      ),
      sleep(PATIENCE_MS, waiting.signal).then(() => ''),
    ]);
    return { Git: place + tree + (remoteUrl ? WITH_REMOTE : '') };
  } catch (error) {
    // A git command tells the model what is wrong, once it tries one.
    if (error instanceof DeskhandError) return { Git: '' };
    throw error;
  } finally {
    waiting.abort();
  }
}
