import { z } from 'zod';
import { DeskhandError, found, fromFailure } from '@/base/errors';
import { clip, decodeText, isBinary } from '@/base/text';
import { postMessage, postNote } from '@/core/agent/inbox';
import { resume } from '@/core/agent/runs';
import { saveChat } from '@/core/chat/chats';
import { readPath } from '@/core/chat/transcript';
import { askWhole } from '@/core/models/ask-whole';
import type { Message } from '@/core/models/model';
import { parseArguments } from '@/core/operations/call-request';
import { bytesOf } from '@/core/workspace/blobs';
import { draftOf } from '@/core/workspace/draft/drafts';
import { itemsOf } from '@/core/workspace/draft/items';
import { isDirectoryChange } from '@/core/workspace/draft/together';
import type { NodeOf } from '@/features/workflows/contract';
import { fillText } from '@/features/workflows/expressions';
import { taskById } from '@/features/work/contract';
import { atomically, type Db } from '@/store/db';
import type { Attempt } from './attempt';

const SYSTEM = 'You are one step of a workflow. Do what the message asks, and answer with the result alone.';
const AGENT_ROLE =
  'You are one step of a workflow, and nobody is there to answer questions. Your changes stay in a draft. End with a short report.';
const MAX_DIFF_LENGTH = 60_000;
const FIELD_SHAPES = {
  string: z.string(),
  number: z.number(),
  boolean: z.boolean(),
  list: z.array(z.unknown()),
};

async function ask({ runtime, run, signal }: Attempt, system: string, messages: Message[]): Promise<string> {
  return (await askWhole(runtime, { chatId: run.id, system, messages, signal })).text;
}

/** An answer that does not fit `shape` is asked for once more, with what was wrong. It is never patched up. */
async function askFor<Shape extends z.ZodType>(
  attempt: Attempt,
  prompt: string,
  shape: Shape,
): Promise<z.output<Shape>> {
  const system = `${SYSTEM} Answer with one JSON object of this schema, and nothing else: ${JSON.stringify(z.toJSONSchema(shape))}`;
  let cause = '';
  let issues = '';
  for (let tries = 0; tries < 2; tries++) {
    const text = await ask(attempt, system, [
      { role: 'user', text: cause ? `${prompt}\n\nYour last answer was not valid:\n${cause}` : prompt },
    ]);
    const parsed = shape.safeParse(parseArguments(text.slice(text.indexOf('{'), text.lastIndexOf('}') + 1)));
    if (parsed.success) return parsed.data;
    cause = z.prettifyError(parsed.error);
    issues = JSON.stringify(parsed.error.issues.slice(0, 5));
  }
  throw new DeskhandError(
    'bad_structure',
    `The model did not answer in the form that was asked for: ${cause}`,
    { cause, issues },
  );
}

export async function runPrompt(node: NodeOf<'prompt'>, attempt: Attempt): Promise<void> {
  const prompt = fillText(node.prompt, attempt.scope);
  await attempt.update({ input: prompt });
  const fields = Object.entries(node.fields).map(([name, type]) => [name, FIELD_SHAPES[type]] as const);
  await attempt.finish(
    fields.length > 0
      ? await askFor(attempt, prompt, z.object(Object.fromEntries(fields)))
      : { text: await ask(attempt, SYSTEM, [{ role: 'user', text: prompt }]) },
  );
}

async function diffOfDraft({ runtime: { db }, run }: Attempt): Promise<string> {
  const { createPatch } = await import('diff');
  const patches: string[] = [];
  for (const { change, before } of itemsOf(await draftOf(db, run.id))) {
    const { path, after, renamedFrom } = change;
    if (renamedFrom) patches.push(`${renamedFrom} is renamed to ${path}.`);
    if (isDirectoryChange(change)) {
      patches.push(`The directory ${path} is ${after ? 'made' : 'removed'}.`);
      continue;
    }
    const [old = '', changed = ''] = await Promise.all(
      [before, after].map(async (version) => decodeText((await bytesOf(db, version)) ?? new Uint8Array())),
    );
    const patch = isBinary(old + changed)
      ? undefined
      : createPatch(path, old, changed, '', '', { maxEditLength: 3000 });
    patches.push(patch ?? `${path} changed, and cannot be shown.`);
  }
  const diff = patches.join('\n');
  return diff.length > MAX_DIFF_LENGTH
    ? `${clip(diff, MAX_DIFF_LENGTH)}\n[Cut. Do not assume what you cannot see.]`
    : diff;
}

export async function runReview(node: NodeOf<'review'>, attempt: Attempt): Promise<void> {
  const task = found(await taskById(attempt.runtime.db, fillText(node.task, attempt.scope).trim()), 'task');
  const criteria = task.criteria.length > 0 ? task.criteria : [task.title];
  const prompt = [
    'Review these changes strictly. For each criterion, in order, say whether the diff meets it and why.',
    `Task: ${task.title}\n${task.description}`,
    `Criteria:\n${criteria.map((criterion, index) => `${index + 1}. ${criterion}`).join('\n')}`,
    `Diff:\n${(await diffOfDraft(attempt)) || 'Nothing was changed.'}`,
  ].join('\n\n');
  await attempt.update({ input: clip(prompt, 4000) });
  const shape = z.object({
    criteria: z.array(z.object({ met: z.boolean(), reason: z.string() })).length(criteria.length),
  });
  const judged = (await askFor(attempt, prompt, shape)).criteria.map((verdict, index) => ({
    criterion: criteria[index],
    ...verdict,
  }));
  const feedback = judged
    .map(({ criterion, met, reason }) => `${met ? '✓' : '✗'} ${criterion}: ${reason}`)
    .join('\n\n');
  // The verdict is counted here, so that it cannot contradict the criteria.
  await attempt.finish({ passed: judged.every(({ met }) => met), feedback, criteria: judged });
}

/** The answer that the agent ended on, or null if it did not get that far. */
async function reportOf(db: Db, chatId: string): Promise<string | null> {
  const [last] = await readPath(db, found(await db.chats.get(chatId), 'chat').leafId, 1);
  if (last?.entry.kind !== 'assistant' || last.entry.ending === 'stopped' || last.calls.length > 0)
    return null;
  return last.entry.text;
}

/** The agent works in a chat of its own below the run's, and so in the run's draft and on its budget. */
export async function runAgent(node: NodeOf<'agent'>, attempt: Attempt): Promise<void> {
  const { runtime, run, state } = attempt;
  const { db } = runtime;
  const chatId = state.chatId ?? String(state.token);
  await atomically(db, async () => {
    const text = fillText(node.prompt, attempt.scope);
    await attempt.update({ chatId, input: state.rework ?? state.input ?? text, rework: undefined });
    const earlier = await db.runs.get(chatId);
    const status = earlier?.state;
    if (status?.status === 'failed' || (status?.status === 'paused' && status.reason === 'interrupted'))
      await resume(runtime, chatId);
    if (state.started) return;
    await attempt.update({ started: true });
    await saveChat(runtime, chatId, {
      title: `${run.definition.name}: ${node.id}`,
      parentId: run.id,
      deletedAt: null,
    });
    if (state.rework && (await db.chats.get(chatId))?.leafId)
      return postMessage(runtime, { chatId, text: state.rework });
    // An earlier try has given the task. Only an agent that was stopped needs it again.
    if (earlier && !earlier.interrupt && (status?.status !== 'idle' || (await reportOf(db, chatId)) !== null))
      return;
    await postNote(runtime, chatId, AGENT_ROLE);
    await postMessage(runtime, { chatId, text: [text, state.rework].filter(Boolean).join('\n\n') });
  });

  for (let needsUser = state.status === 'waiting'; ;) {
    const now = await attempt.until(async () => {
      const current = found(await db.runs.get(chatId), 'chat').state;
      const waits = current.status === 'waiting' || current.status === 'paused';
      return (waits !== needsUser || current.status === 'idle' || current.status === 'failed') && current;
    });
    if (now.status === 'failed') throw fromFailure(now.failure);
    if (now.status === 'idle') break;
    needsUser = now.status !== 'running';
    await attempt.update(
      needsUser
        ? { status: 'waiting', question: { kind: 'chat' } }
        : { status: 'running', question: undefined },
    );
  }
  const text = await reportOf(db, chatId);
  if (text === null)
    throw new DeskhandError('agent_stopped', 'The agent was stopped before it had finished.');
  await attempt.finish({ text, files: (await draftOf(db, run.id)).map(({ path }) => path) });
}
