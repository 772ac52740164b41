import { z } from 'zod';
import { webAddressInput } from '@/core/operations/inputs';
import { defineOperation, defineUserOperation } from '@/core/operations/operation';
import { saveWithSecret, secretIdOf } from '@/core/secrets/vault';
import { HOST_KINDS } from '@/features/git/contract';

const path = z.string().optional().describe('A directory in the repository. By default the working folder');
const commandLine = z.object({
  path,
  args: z
    .array(z.string().max(300))
    .max(50)
    .default([])
    .describe('What follows the command, such as origin main'),
});
const branchName = z.string().trim().min(1).max(200);

const ASKS_FIRST = { risk: 'external', needs: ['keys'], confirms: true, reach: 'extra' } as const;

const gitFetch = defineOperation({
  name: 'git_fetch',
  description: "git fetch from one of the repository's remotes, once the user has approved.",
  input: commandLine,
  ...ASKS_FIRST,
  repeatable: true,
  async run({ args, ...place }, context) {
    const value = await (await import('./remote/fetch')).fetchCommand(args, place, context);
    return { text: value.stderr || 'Fetched.', value };
  },
});

const gitPush = defineOperation({
  name: 'git_push',
  description: 'git push a branch or a tag, once the user has approved its commits. It is never forced.',
  input: commandLine,
  ...ASKS_FIRST,
  repeatable: false,
  async run({ args, ...place }, context) {
    const value = await (await import('./remote/push')).pushCommand(args, place, context);
    return { text: value.stderr || 'Pushed.', value };
  },
});

const proposal = z.object({
  title: z.string().trim().min(1).max(250).describe("Also the subject of the draft's commit"),
  body: z.string().max(20_000).optional(),
  branch: branchName.optional(),
  base: branchName.optional().describe('The branch to merge into'),
  path,
});

const openPullRequest = defineOperation({
  name: 'open_pull_request',
  description:
    "Push the draft as a branch, or else the current branch, and open a pull request on GitHub, Gitea or Forgejo, so that the project's CI tests it. Call it again to push a fix.",
  input: proposal.extend({
    fingerprint: z.string().optional().describe('Refuse unless it is still this earlier plan'),
  }),
  ...ASKS_FIRST,
  repeatable: false,
  run: async (input, context) => (await import('./forge/pull-request')).openPullRequest(input, context),
});

const planPullRequest = defineUserOperation({
  name: 'plan_pull_request',
  description: 'Get what a pull request would push, and the fingerprint that binds open_pull_request to it.',
  input: proposal,
  risk: 'read',
  needs: ['keys'],
  run: async (input, context) => (await import('./forge/pull-request')).previewPullRequest(input, context),
});

const getCiStatus = defineOperation({
  name: 'get_ci_status',
  description:
    'Get the CI status of the branch or pull request that this chat pushed last, and why its checks failed.',
  input: z.object({ wait: z.int().min(0).max(600).optional().describe('Seconds to wait for it to finish') }),
  risk: 'read',
  needs: ['keys'],
  repeatable: true,
  reach: 'extra',
  run: async ({ wait = 0 }, context) => (await import('./forge/ci')).reportCi(context, wait),
});

const refreshCi = defineUserOperation({
  name: 'refresh_ci',
  description: "Ask the forge how the CI of a chat's pushed branch goes.",
  input: z.object({}),
  risk: 'read',
  needs: ['keys'],
  run: async (_, context) => (await import('./forge/ci')).refreshCi(context),
});

const saveGitHost = defineUserOperation({
  name: 'save_git_host',
  description: 'Store the token for a git host, and what kind of host it is.',
  input: z.object({
    url: webAddressInput,
    kind: z.enum(HOST_KINDS),
    user: z
      .string()
      .trim()
      .max(200)
      .regex(/^[^:]*$/)
      .default(''),
    token: z
      .string()
      .trim()
      .max(2000)
      .regex(/^[!-~]*$/)
      .optional()
      .describe('Leave it out to keep the stored one'),
  }),
  risk: 'record',
  needs: ['keys'],
  run: ({ url, kind, user, token }, context) =>
    saveWithSecret(
      context,
      token === undefined ? null : { id: secretIdOf('git', url), text: token },
      async () => {
        await context.db.gitHosts.put({ origin: new URL(url).origin, kind, user });
      },
    ),
});

const removeGitHost = defineUserOperation({
  name: 'remove_git_host',
  description: 'Forget a git host and its token.',
  input: z.object({ url: webAddressInput }),
  risk: 'record',
  atomic: true,
  async run({ url }, { db }) {
    await db.gitHosts.delete(new URL(url).origin);
    await db.secrets.delete(secretIdOf('git', url));
  },
});

export const remoteOperations = [
  gitFetch,
  gitPush,
  openPullRequest,
  planPullRequest,
  getCiStatus,
  refreshCi,
  saveGitHost,
  removeGitHost,
] as const;
