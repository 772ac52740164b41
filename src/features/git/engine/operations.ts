import { z } from 'zod';
import { fileChangeInput } from '@/core/operations/inputs';
import { defineOperation, defineUserOperation, type Operation } from '@/core/operations/operation';
import { writeSettings } from '@/core/operations/settings';
import { remoteOperations } from './remote-operations';

const where = z.object({
  path: z.string().optional().describe('A directory in the repository. By default the working folder'),
});
const paths = z.array(z.string()).max(2000).optional();
const picked = where.extend({ paths: paths.describe('Only these files or directories') });
const revision = z
  .string()
  .max(300)
  .regex(/^(?!-)/)
  .optional();
const format = z.enum(['patch', 'stat', 'name-only', 'name-status', 'none']).optional();
const template = z.string().max(300).optional().describe('oneline, or placeholders such as %h %an %s');
const branchName = z.string().trim().min(1).max(200);

const commandLine = where.extend({
  args: z.array(z.string().max(100_000)).min(1).max(5000).describe('The command line, without "git"'),
});

/** The git library loads on first use. */
const load = (): Promise<typeof import('./tools')> => import('./tools');

const flag = (isOn: unknown, written: string): string[] => (isOn ? [written] : []);

function shownAs(kind?: z.output<typeof format>, placeholders?: string): string[] {
  const pretty = placeholders === 'oneline' ? '--oneline' : `--format=${placeholders}`;
  return [
    ...flag(kind, kind === 'none' ? '--no-patch' : `--${kind}`),
    ...flag(placeholders !== undefined, pretty),
  ];
}

function reading<const Name extends string, Input extends z.ZodType<{ path?: string; paths?: string[] }>>(
  name: Name,
  description: string,
  input: Input,
  argsOf: (request: z.output<Input>) => string[],
): Operation<Name, Input, string, never> {
  return defineOperation({
    name,
    description,
    input,
    risk: 'read',
    repeatable: true,
    reach: 'extra',
    async run(request, context) {
      const text = await (await load()).read(context, request, argsOf(request));
      return { text, value: text };
    },
  });
}

const gitStatus = reading(
  'git_status',
  'git status, in the short format. It includes the draft.',
  picked.extend({ branch: z.boolean().optional() }),
  ({ branch = true }) => ['status', '--porcelain', ...flag(branch, '--branch')],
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
  ({ staged, from, to, format: kind = 'patch', context = 3 }) => [
    'diff',
    ...flag(staged, '--staged'),
    ...(kind === 'patch' ? [`-U${context}`] : shownAs(kind)),
    ...flag(from || to, from || 'HEAD'),
    ...flag(to, to ?? ''),
  ],
);

const gitLog = reading(
  'git_log',
  'git log: the history of commits, newest first.',
  picked.extend({
    revision: revision.describe('e.g. main, HEAD~3 or v1..v2'),
    limit: z.int().min(1).max(5000).optional().describe('By default 20'),
    author: z.string().optional(),
    grep: z.string().optional().describe('Text in the message'),
    format,
    template,
  }),
  (request) => [
    'log',
    ...flag(request.limit, `-n${request.limit}`),
    '-iF',
    ...flag(request.author, `--author=${request.author}`),
    ...flag(request.grep, `--grep=${request.grep}`),
    ...shownAs(request.format, request.template),
    ...flag(request.revision, request.revision ?? ''),
  ],
);

const gitShow = reading(
  'git_show',
  'git show: a commit with its diff, or a file in it, as in HEAD~1:src/a.ts.',
  picked.extend({ revision, format, template }),
  (request) => ['show', ...shownAs(request.format, request.template), request.revision || 'HEAD'],
);

const gitBranch = reading(
  'git_branch',
  'git branch: list the branches.',
  where.extend({ remote: z.boolean().optional(), current: z.boolean().optional() }),
  ({ remote, current }) => ['branch', ...(current ? ['--show-current'] : flag(remote, '--all'))],
);

const gitFiles = reading('git_files', 'git ls-files: list the tracked files.', picked, ({ paths: some }) => [
  'ls-files',
  '--full-name',
  ...flag(!some?.length, ':/'),
]);

const runGit = defineOperation({
  name: 'run_git',
  description: 'Run one git command, as the shell does. One that moves a ref asks the user.',
  input: commandLine.extend({
    env: z
      .record(z.string().regex(/^GIT_(AUTHOR|COMMITTER)_(NAME|EMAIL|DATE)$/), z.string().max(300))
      .optional(),
    read_only: z.boolean().optional(),
  }),
  risk: 'sandbox',
  repeatable: true,
  reach: 'extra',
  async run(line, context) {
    const value = await (await load()).runCommandLine(line, context);
    const { stdout, stderr, exitCode } = value;
    return { text: stdout + stderr + (exitCode === 0 ? '' : `[Exit code ${exitCode}]`), value };
  },
});

const MOVES_REFS = { risk: 'destructive', repeatable: false, confirms: true, reach: 'extra' } as const;

const gitChange = defineOperation({
  name: 'git_change',
  description:
    'Run a git command that moves a ref, such as switch, merge or stash, once the user has approved its effect.',
  input: commandLine,
  ...MOVES_REFS,
  async run(line, context) {
    const git = await load();
    const value = await git.change('git_change', context, () => git.tryCommand(line, context));
    return { text: value.stdout + value.stderr || `git ${line.args.join(' ')}`, value };
  },
});

const gitCreateBranch = defineOperation({
  name: 'git_create_branch',
  description: 'Create a git branch, without switching to it.',
  input: where.extend({ name: branchName, start: revision }),
  ...MOVES_REFS,
  async run({ path, name, start = 'HEAD' }, context) {
    const git = await load();
    const line = { path, args: ['branch', '--', name, start] };
    const value = await git.change('git_create_branch', context, () => git.tryCommand(line, context));
    return { text: `${git.textOf(value)}Created the branch ${name}. HEAD stays where it is.\n`, value };
  },
});

const commitFiles = where.extend({
  paths: paths.describe('The files or directories to commit. By default, what this chat has staged'),
  tracked: z.boolean().optional().describe('Every changed tracked file, as with -a'),
  new_branch: branchName
    .optional()
    .describe(
      'Commit to this new branch. A draft goes there and stays a draft. For files on the disk, HEAD follows',
    ),
});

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
  ...MOVES_REFS,
  async run(request, context) {
    const value = await (await load()).commitFiles(request, context);
    return { text: value.stdout + value.stderr || `Committed: ${request.message}`, value };
  },
});

const planCommit = defineUserOperation({
  name: 'plan_commit',
  description: 'Get the diff that a commit would hold, and the fingerprint that binds git_commit to it.',
  input: commitFiles,
  risk: 'read',
  run: async (request, context) => (await load()).previewCommit(request, context),
});

const applyAndCommit = defineUserOperation({
  name: 'apply_and_commit',
  description:
    "Write a chat's draft to the disk as it was shown, and commit its files to the current branch.",
  input: z.object({
    files: z.array(fileChangeInput).min(1),
    message: z.string().max(20_000),
    fingerprint: z.string().describe('From plan_commit'),
  }),
  risk: 'edit',
  run: async (request, context) => (await import('./draft-commit')).applyAndCommit(request, context),
});

const proposeCommitMessage = defineUserOperation({
  name: 'propose_commit_message',
  description: "Have the model write a commit message for a chat's draft.",
  input: z.object({}),
  risk: 'external',
  needs: ['models'],
  run: async (_, context) => (await import('./draft-commit')).proposeMessage(context),
});

const readBranch = defineUserOperation({
  name: 'read_branch',
  description: "Get the branch that a chat's working folder is on.",
  input: z.object({}),
  risk: 'read',
  run: async (_, context) => (await import('./overview')).overviewOf(context),
});

const listCommits = defineUserOperation({
  name: 'list_commits',
  description: "List the newest commits of a chat's working folder.",
  input: z.object({ limit: z.int().min(1).max(1000) }),
  risk: 'read',
  run: async ({ limit }, context) => (await load()).recentCommits(context, limit),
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
  runGit,
  gitChange,
  gitCreateBranch,
  gitCommit,
  planCommit,
  applyAndCommit,
  proposeCommitMessage,
  readBranch,
  listCommits,
  setGitIdentity,
  ...remoteOperations,
] as const;
