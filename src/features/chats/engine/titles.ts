import { liveQuery, type Subscription } from 'dexie';
import { DeskhandError } from '@/base/errors';
import { clip } from '@/base/text';
import { readSince } from '@/core/chat/transcript';
import { askModel, modelFor } from '@/core/models/ask';
import { DEVICE_PROVIDER } from '@/core/models/records';
import type { Runtime } from '@/core/operations/operation';
import { atomically, type Db } from '@/store/db';

const TITLE_LENGTH = 60;
const TIMEOUT_MS = 60_000;
const PROMPT =
  'Write a title of at most six words for the chat that starts with the message below, in its language. Do not answer the message. Reply with the title alone, as plain text.';

export function titleFrom(text: string): string {
  const line = clip(text, 1000).replace(/\s+/g, ' ');
  return line.length > TITLE_LENGTH ? `${clip(line, TITLE_LENGTH).trimEnd()}…` : line;
}

/** Models dress a title up, whatever they are told. Empty if the reply is no title at all. */
function plainTitle(reply: string): string {
  const line =
    reply.split('\n').find((text) => /[\p{L}\p{N}]/u.test(text) && !/^```|[:：][\s*]*$/.test(text.trim())) ??
    '';
  const title = line
    .replace(/<[^>]*>|[*`]/g, '')
    .replace(/^[#>\s]*((title|标题)\s*[:：])?[\s"'“‘「《]*|[\s"'”’」》.。]+$/gi, '');
  return title.length > 2 * TITLE_LENGTH || /^[[{]/.test(title) ? '' : titleFrom(title);
}

/** Asks once. If that fails the first message's words stay, which is no loss worth an error. */
export async function makeTitle(runtime: Runtime, chatId: string): Promise<void> {
  const { db } = runtime;
  const chat = await atomically(db, async () => {
    const wanting = await db.chats.get(chatId);
    if (!wanting?.wantsTitle) return null;
    await db.chats.update(chatId, { wantsTitle: 0 });
    return wanting;
  });
  if (!chat) return;
  const first = (await readSince(db, chat.leafId, () => false)).find(
    ({ entry }) => entry.kind === 'user',
  )?.entry;
  if (first?.kind !== 'user' || !first.text) return;
  // A model in the browser would drop what it has read of the chat, and take minutes to read it again.
  const model = await modelFor(runtime, { purpose: 'title', chatId }).catch(() => null);
  if (!model || model.providerId === DEVICE_PROVIDER) return;
  const answer = await askModel(runtime, {
    purpose: 'title',
    chatId,
    system: PROMPT,
    messages: [{ role: 'user', text: `<message>\n${clip(first.text, 2000)}\n</message>` }],
    signal: AbortSignal.timeout(TIMEOUT_MS),
  }).catch((error: unknown) => {
    if (!(error instanceof DeskhandError)) throw error;
  });
  const title = answer?.ending === 'complete' && plainTitle(answer.text);
  if (!title) return;
  await db.chats.update(chatId, (current) => {
    // The user may have named it meanwhile.
    if (current.title === chat.title) Object.assign(current, { title, updatedAt: runtime.now() });
  });
}

/** Once the run rests after an answer, so that a title never takes a slot, or a local server, from it. */
async function dueChats(db: Db): Promise<string[]> {
  const due: string[] = [];
  for (const { id, leafId } of await db.chats.where({ wantsTitle: 1 }).toArray()) {
    const status = (await db.runs.get(id))?.state.status;
    const leaf =
      (status === 'idle' || status === 'waiting') && leafId ? await db.entries.get(leafId) : undefined;
    if (leaf?.kind === 'assistant' && leaf.ending !== 'stopped') due.push(id);
  }
  return due;
}

export function watchTitles(runtime: Runtime, onError: (error: unknown) => void): Subscription {
  return liveQuery(() => dueChats(runtime.db)).subscribe({
    next: (ids) => ids.forEach((id) => void makeTitle(runtime, id).catch(onError)),
    error: onError,
  });
}
