import { DeskhandError } from '@/base/errors';
import type { Context } from '@/core/operations/operation';
import { denied } from '@/core/operations/policy';

export function gitError(cause: string): DeskhandError {
  return new DeskhandError('git_failed', cause, { cause });
}

const UNSUPPORTED = {
  none: 'No git repository is here. If there is one further up, grant the folder that holds its .git.',
  linked:
    'This is a linked worktree or a submodule, whose .git points outside the folder. Grant the main repository.',
  sha256: 'This repository uses SHA-256 object names, which are not supported.',
  reftable: 'This repository keeps its refs as a reftable, which is not supported.',
  partial: 'This is a partial clone, whose missing objects would have to be fetched. It is not supported.',
  alternates:
    'This repository borrows objects from another one (alternates), which is out of reach. `git repack -a -d`, and then removing .git/objects/info/alternates, ends that.',
  index_version:
    'The index has version 4, which is not supported. `git update-index --index-version 3` converts it.',
  index_split:
    'The index is split or sparse, which is not supported. Turn off core.splitIndex or index.sparse.',
  index_damaged: 'The index is damaged. `git status` in a terminal says more.',
};

export function unsupported(cause: keyof typeof UNSUPPORTED): DeskhandError {
  return new DeskhandError(`git_${cause}`, UNSUPPORTED[cause]);
}

/** For one way of doing what another tool does, which the user may have turned off. */
export function assertNotDenied(name: string, { caller, settings }: Context): void {
  if (caller.kind !== 'user' && settings.policies[name] === 'deny') throw denied(name);
}

export function noIdentity(): DeskhandError {
  return new DeskhandError(
    'git_identity',
    "A commit needs a name and an email address, and git's global config is out of reach. The user can set them in Settings, under Git.",
  );
}
