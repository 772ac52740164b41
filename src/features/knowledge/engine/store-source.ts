import { DeskhandError, found } from '@/base/errors';
import { readSince } from '@/core/chat/transcript';
import { readUpload, withNotices } from '@/core/documents/reading';
import type { Bytes } from '@/base/entries';
import type { Context } from '@/core/operations/operation';
import { KnownSecrets } from '@/core/secrets/known-secrets';
import type { KeySource } from '@/core/secrets/stored-keys';
import { hashOf } from '@/core/workspace/blobs';
import { MAX_SOURCE_LENGTH, type IfTaken, type Source } from '@/features/knowledge/contract';
import { atomically } from '@/store/db';
import type { Store } from '@/store/store';

async function dropWork({ db }: Store, sourceId: string): Promise<void> {
  await db.knowledgeJobs.bulkDelete([`compile:${sourceId}`, `index:${sourceId}`]);
  await db.vectors.where({ sourceId }).delete();
}

function nameTaken(name: string): DeskhandError {
  return new DeskhandError('source_exists', `There is a source named ${name} already.`, { name });
}

function namesake(
  { db }: Store,
  { baseId, name, chatId }: Pick<Source, 'baseId' | 'name' | 'chatId'>,
): Promise<Source | undefined> {
  return db.sources
    .where({ baseId })
    .and((other) => other.chatId === chatId && (Boolean(chatId) || other.name === name))
    .first();
}

/** `notes (2).md` for `notes.md`, or the first such name that is free. */
async function freeName({ db }: Store, baseId: string, name: string): Promise<string> {
  const taken = new Set<string>();
  await db.sources.where({ baseId }).each((source) => taken.add(source.name));
  let free = name;
  for (let number = 2; taken.has(free); number++)
    free = name.replace(/(\.[a-z\d]{1,5})?$/i, ` (${number})$1`);
  return free;
}

/** With `replace`, it becomes a new version of the source that has its name, or is from its chat. */
export async function storeSource(
  store: Store & KeySource,
  given: Pick<Source, 'baseId' | 'name' | 'text' | 'chatId' | 'fileHash'>,
  ifTaken: IfTaken = 'refuse',
): Promise<Source> {
  const { db, newId, now } = store;
  const { baseId, name } = given;
  const covered = await (await KnownSecrets.open(store)).coverText(given.text, 'user');
  const text = covered.toWellFormed().normalize().replace(/\r\n?/g, '\n').trim();
  if (!text) throw new DeskhandError('source_empty', `${name} has no text.`, { name });
  if (text.length > MAX_SOURCE_LENGTH) {
    const limit = MAX_SOURCE_LENGTH / 1e6;
    throw new DeskhandError(
      'document_too_long',
      `${name} holds over ${limit} million characters. Split it.`,
      { name, limit },
    );
  }
  const ref = `S${(await hashOf(new TextEncoder().encode(text))).slice(0, 8)}`;
  return atomically(db, async () => {
    found(await db.bases.get(baseId), 'knowledge base');
    const earlier = ifTaken === 'keep_both' ? undefined : await namesake(store, given);
    if (earlier && earlier.ref !== ref && ifTaken === 'refuse') throw nameTaken(name);
    const source = {
      ...given,
      name: ifTaken === 'keep_both' ? await freeName(store, baseId, name) : name,
      id: earlier?.id ?? newId(),
      text,
      ref,
      refs: [...new Set([...(earlier?.refs ?? []), ref])],
      updatedAt: now(),
    };
    if (earlier?.ref !== ref) await dropWork(store, source.id);
    await db.sources.put(source);
    return source;
  });
}

interface Upload extends Pick<Source, 'baseId' | 'name'> {
  bytes: Bytes;
  encoding?: string;
}

export async function storeFile(
  context: Context<'documents' | 'models'>,
  upload: Upload,
  ifTaken: IfTaken,
): Promise<Source> {
  const { baseId, name } = upload;
  const fileHash = await hashOf(upload.bytes);
  // Before the file is read, since reading a scan costs money.
  const earlier = ifTaken === 'refuse' && (await namesake(context, upload));
  if (earlier && earlier.fileHash !== fileHash) throw nameTaken(name);
  if (earlier) return earlier;
  const { text, notices } = await readUpload(upload, context);
  return storeSource(
    context,
    { baseId, name, fileHash, text: text && withNotices(`${text}\n`, notices) },
    ifTaken,
  );
}

/** What was said on the branch in use, in place of what was stored of this chat before. */
export async function storeChat(context: Context, baseId: string, chatId: string): Promise<Source> {
  const { db } = context;
  const { title, leafId } = found(await db.chats.get(chatId), 'chat');
  const said = (await readSince(db, leafId, () => false)).flatMap(({ entry }) =>
    (entry.kind === 'user' || entry.kind === 'assistant') && entry.text.trim()
      ? `## ${entry.kind === 'user' ? 'User' : 'Agent'}\n\n${entry.text}`
      : [],
  );
  return storeSource(context, { baseId, name: title, text: said.join('\n\n'), chatId }, 'replace');
}
