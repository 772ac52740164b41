import { z } from 'zod';
import { DeskhandError } from '@/base/errors';
import {
  defineOperation,
  defineUserOperation,
  type Context,
  type Operation,
} from '@/core/operations/operation';
import { writeSettings } from '@/core/operations/settings';
import type { CommitPlan } from './committing';
import type * as Reading from './reading';
import type { Repository } from './repository';

const where = z.object({
  path: z.string().optional().describe('A directory in the repository. By default the working folder'),
});
const paths = z.array(z.string()).max(2000).optional();
const picked = where.extend({ paths: paths.describe('Only these files or directories') });
const revision = z.string().max(300).optional();
const format = z.enum(['patch', 'stat', 'name-only', 'name-status', 'none']).optional();
const template = z.string().max(300).optional().describe('oneline, or placeholders such as %h %an %s');
const branchName = z.string().trim().min(1).max(200);

/** isomorphic-git loads on first use. */
function reading<const Name extends string, Input extends z.ZodType<{ path?: string }>>(
  name: Name,
  description: string,
  input: Input,
  pick: (module: typeof Reading) => (repository: Repository, request: z.output<Input>) => Promise<string>,
): Operation<Name, Input, string, never> {
  return defineOperation({
    name,
    description,
    input,
    risk: 'read',
    repeatable: true,
    reach: 'extra',
    async run(request, context) {
      const module = await import('./reading');
      const text = await pick(module)(await module.openRepository(context, request.path), request);
      return { text, value: text };
    },
  });
}

const gitStatus = reading(
  'git_status',
  'git status, in the short format. It includes the draft.',
  picked.extend({ branch: z.boolean().optional() }),
  (git) => git.status,
);

const gitDiff = reading(
  'git_diff',
  'git diff: unstaged changes (with the draft), staged ones, or those since or between commits.',
  picked.extend({
    staged: z.boolean().optional(),
    from: revision,
    to: revision,
    format,
    context: z.int().min(0).max(1000).optional(),
  }),
  (git) => git.diff,
);

const gitLog = reading(
  'git_log',
  'git log: the history of commits, newest first.',
  picked.extend({
    revision: revision.describe('e.g. main, HEAD~3 or v1..v2'),
    limit: z.int().min(1).max(5000).optional(),
    author: z.string().optional(),
    grep: z.string().optional().describe('Text in the message'),
    format,
    template,
  }),
  (git) => git.log,
);

const gitShow = reading(
  'git_show',
  'git show: a commit with its diff, or a file in it, as in HEAD~1:src/a.ts.',
  picked.extend({ revision, format, template }),
  (git) => git.show,
);

const gitBranch = reading(
  'git_branch',
  'git branch: list the branches.',
  where.extend({ remote: z.boolean().optional(), current: z.boolean().optional() }),
  (git) => git.branches,
);

const gitFiles = reading('git_files', 'git ls-files: list the tracked files.', picked, (git) => git.files);

const gitCreateBranch = defineOperation({
  name: 'git_create_branch',
  description: 'Create a git branch, without switching to it.',
  input: where.extend({ name: branchName, start: revision }),
  risk: 'destructive',
  repeatable: false,
  reach: 'extra',
  async run(request, context) {
    const git = await import('./committing');
    return {
      text: await git.createBranch(await git.openRepository(context, request.path), request, context),
    };
  },
});

const commitFiles = where.extend({
  paths: paths.describe('The files or directories to commit'),
  tracked: z.boolean().optional().describe('Every changed tracked file, as with -a'),
  new_branch: branchName
    .optional()
    .describe('Commit the draft to this new branch. The working tree and the index stay as they are'),
});

async function plan(
  request: z.output<typeof commitFiles>,
  context: Context,
): Promise<[Repository, CommitPlan]> {
  const git = await import('./committing');
  const repository = await git.openRepository(context, request.path);
  return [repository, await git.planCommit(repository, request, context)];
}

const gitCommit = defineOperation({
  name: 'git_commit',
  description:
    'git commit exactly the named files, once the user has approved their diff. Whatever else is staged stays staged.',
  input: commitFiles.extend({
    message: z
      .string()
      .trim()
      .min(1)
      .max(20_000)
      .regex(/^[^\0]*$/),
    fingerprint: z
      .string()
      .optional()
      .describe('Refuse unless the files are still those of this earlier plan'),
  }),
  risk: 'destructive',
  repeatable: false,
  confirms: true,
  reach: 'extra',
  async run({ message, fingerprint, ...request }, context) {
    const [repository, planned] = await plan(request, context);
    if (fingerprint && fingerprint !== planned.fingerprint)
      throw new DeskhandError(
        'git_stale',
        'The files or HEAD changed after they were shown, so nothing was committed.',
      );
    const { branch, isNewBranch, author, changes } = planned;
    const input = {
      message,
      [isNewBranch ? 'new branch' : 'branch']: branch ?? 'HEAD',
      author: `${author.name} <${author.email}>`,
      fingerprint: planned.fingerprint.slice(0, 16),
    };
    context.confirm({ name: 'git_commit', input, changes });
    const text = await (
      await import('./committing')
    ).commit(repository, planned, message.replaceAll('\r\n', '\n'), context);
    return { text, value: text };
  },
});

const planCommit = defineUserOperation({
  name: 'plan_commit',
  description: 'Get the diff that a commit would hold, and the fingerprint that binds git_commit to it.',
  input: commitFiles,
  risk: 'read',
  async run(request, context) {
    const [, { changes, fingerprint }] = await plan(request, context);
    return { changes, fingerprint };
  },
});

const listCommits = defineUserOperation({
  name: 'list_commits',
  description: "List the newest commits of a chat's working folder.",
  input: z.object({ limit: z.int().min(1).max(1000) }),
  risk: 'read',
  async run({ limit }, context) {
    const git = await import('./reading');
    return git.recentCommits(await git.openRepository(context), limit);
  },
});

const setGitIdentity = defineUserOperation({
  name: 'set_git_identity',
  description: 'Set the author of commits in repositories whose own config names none.',
  input: z.object({ name: z.string().trim().max(200), email: z.string().trim().max(200) }),
  risk: 'record',
  atomic: true,
  run: ({ name, email }, { db, now }) => writeSettings(db, { gitName: name, gitEmail: email }, now()),
});

export const gitOperations = [
  gitStatus,
  gitDiff,
  gitLog,
  gitShow,
  gitBranch,
  gitFiles,
  gitCreateBranch,
  gitCommit,
  planCommit,
  listCommits,
  setGitIdentity,
] as const;
