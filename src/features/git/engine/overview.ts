import { hasCode } from '@/base/errors';
import type { Context } from '@/core/operations/operation';
import type { Overview } from '@/features/git/contract';
import { openRepository } from './repository';
import { remoteFor } from './revisions';
import { short } from './store/formats';
import { unfinishedOf } from './tree/stage';

/** Null outside a repository. It needs none of the git library. */
export async function overviewOf(context: Context): Promise<Overview | null> {
  const repository = await openRepository(context, { isReading: true }).catch((error: unknown) => {
    if (hasCode(error, 'git_none', 'needs_folder')) return null;
    throw error;
  });
  if (!repository) return null;
  const { refs, config } = repository;
  const [branch, head, unfinished] = await Promise.all([
    refs.branch(),
    refs.resolve('HEAD'),
    unfinishedOf(repository),
  ]);
  const remoteUrl = config.get(`remote.${remoteFor(repository, branch)}.url`);
  return { branch, head: head && short(head), isUnfinished: Boolean(unfinished), remoteUrl };
}
