import { DeskhandError, toFailure } from '@/base/errors';
import { clip } from '@/base/text';
import { askModel } from '@/core/models/ask';
import type { Context } from '@/core/operations/operation';
import type { FileChange } from '@/core/workspace/records';
import {
  draftedNames,
  makeCommit,
  nothingToCommit,
  planCommit,
  stale,
  tidy,
  type Plan,
} from './commands/commit';
import { gitError } from './errors';
import { patchOf, withRenames } from './print/differences';
import { assertNamed, openRepository, personOf, type Repository } from './repository';
import { walk } from './revisions';
import { assertWritable, settleOnDisk } from './settle/settle';
import { subjectOf } from './store/formats';
import { unfinishedOf } from './tree/stage';

const EXAMPLES = 8;
const PATCH_LENGTH = 8000;
const TIMEOUT_MS = 60_000;
const PROMPT =
  "Write the git commit message for the diff. Its first line is an imperative subject of at most 70 characters, in the style and language of the repository's recent subjects. Add a short body only to say why. Answer with the message alone.";

async function planDraft(context: Context): Promise<[Repository, string[], Plan]> {
  const repository = await openRepository(context);
  const names = await draftedNames(repository);
  const plan = await planCommit(repository, { names, newBranch: 'HEAD' });
  if (plan.differences.length === 0) throw nothingToCommit();
  return [repository, names, plan];
}

/** All that could refuse the commit is checked before anything is applied. Returns what git says. */
export async function applyAndCommit(
  request: { files: FileChange[]; message: string; fingerprint: string },
  context: Context,
): Promise<string> {
  const { files, message, fingerprint } = request;
  const [before, names, plan] = await planDraft(context);
  await assertWritable(before);
  if (plan.fingerprint !== fingerprint) throw stale();
  const unfinished = await unfinishedOf(before);
  if (unfinished) throw gitError(`A ${unfinished} is in progress. Finish it first.`);
  tidy(message);
  assertNamed(personOf(before, 'AUTHOR'));
  await context.invoke('apply_draft', { chat_id: before.chatId, files });
  try {
    const repository = await openRepository(context);
    const result = await makeCommit(repository, { names, message, fingerprint });
    return (await settleOnDisk(repository, result, { name: 'git_commit', command: 'git commit' })).stdout;
  } catch (error) {
    const cause = toFailure(error).message;
    throw new DeskhandError('git_only_applied', `The files were applied, but not committed: ${cause}`, {
      cause,
    });
  }
}

export async function proposeMessage(context: Context<'models'>): Promise<string> {
  const [repository, , { parent, differences }] = await planDraft(context);
  const subjects: string[] = [];
  for await (const { message } of walk(repository, { from: parent ? [parent] : [], not: [] }))
    if (subjects.push(clip(subjectOf(message), 100)) >= EXAMPLES) break;
  const patch = await patchOf(repository, await withRenames(repository, differences));
  const request = (await context.db.chats.get(repository.chatId))?.title ?? '';
  const text = `<recent>\n${subjects.join('\n')}\n</recent>\n<request>${request}</request>\n<diff>\n${clip(patch, PATCH_LENGTH)}\n</diff>`;
  const answer = await askModel(context, {
    purpose: 'feature',
    chatId: repository.chatId,
    system: PROMPT,
    messages: [{ role: 'user', text: context.secrets.hide(text) }],
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  const message = answer.text.replace(/^\s*```\w*\n|\n```\s*$/g, '').trim();
  if (answer.ending !== 'complete' || !message) throw new DeskhandError('model_cut', 'The answer broke off.');
  return message;
}
