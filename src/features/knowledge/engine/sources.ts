import { z } from 'zod';
import { DeskhandError, found } from '@/base/errors';
import { readSince } from '@/core/chat/transcript';
import { readUpload, withNotices } from '@/core/documents/reading';
import { chatInput } from '@/core/operations/inputs';
import { defineUserOperation } from '@/core/operations/operation';
import { KnownSecrets } from '@/core/secrets/known-secrets';
import type { KeySource } from '@/core/secrets/stored-keys';
import { hashOf } from '@/core/workspace/blobs';
import { MAX_SOURCE_LENGTH, type Source } from '@/features/knowledge/contract';
import { atomically } from '@/store/db';
import { erase } from '@/store/erase';
import type { Store } from '@/store/store';
import { idInput, nameInput } from './bases';
import { cancelJob, queueJob } from './plan';

const inBase = z.object({ base_id: z.string() });

async function dropWork({ db }: Store, sourceId: string): Promise<void> {
  await db.knowledgeJobs.bulkDelete([`compile:${sourceId}`, `index:${sourceId}`]);
  await db.vectors.where({ sourceId }).delete();
}

/** What becomes of a text whose name, or chat, another source has. */
const IF_TAKEN = ['refuse', 'replace', 'keep_both'] as const;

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
  ifTaken: (typeof IF_TAKEN)[number] = 'refuse',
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

const addSource = defineUserOperation({
  name: 'add_source',
  description:
    'Store a file or a text as a source. One whose name is taken can replace that source, or stand beside it. Only a scanned page goes to a model.',
  input: inBase.extend({
    name: nameInput,
    content: z.union([z.string(), z.instanceof(Uint8Array)]),
    encoding: z.string().optional(),
    if_taken: z.enum(IF_TAKEN).default('refuse'),
  }),
  risk: 'record',
  needs: ['documents', 'models'],
  async run({ base_id: baseId, name, content, encoding, if_taken: ifTaken }, context) {
    const fileHash = typeof content === 'string' ? undefined : await hashOf(content);
    // Before the file is read, since reading a scan costs money.
    const earlier = fileHash && ifTaken === 'refuse' && (await namesake(context, { baseId, name }));
    if (earlier && earlier.fileHash !== fileHash) throw nameTaken(name);
    if (earlier) return earlier.id;
    const { text, notices } =
      typeof content === 'string'
        ? { text: content, notices: [] }
        : await readUpload({ name, bytes: content, encoding }, context);
    const source = { baseId, name, fileHash, text: text && withNotices(`${text}\n`, notices) };
    return (await storeSource(context, source, ifTaken)).id;
  },
});

const extractKnowledge = defineUserOperation({
  name: 'extract_knowledge',
  description: 'Store what was said in a chat as a source, and compile it.',
  input: inBase.extend(chatInput.shape),
  risk: 'record',
  async run({ base_id: baseId, chat_id: chatId }, context) {
    const { db } = context;
    const { title, leafId } = found(await db.chats.get(chatId), 'chat');
    const said = (await readSince(db, leafId, () => false)).flatMap(({ entry }) =>
      (entry.kind === 'user' || entry.kind === 'assistant') && entry.text.trim()
        ? `## ${entry.kind === 'user' ? 'User' : 'Agent'}\n\n${entry.text}`
        : [],
    );
    const source = await storeSource(
      context,
      { baseId, name: title, text: said.join('\n\n'), chatId },
      'replace',
    );
    await atomically(db, () => queueJob(context, 'compile', source));
  },
});

const deleteSource = defineUserOperation({
  name: 'delete_source',
  description: 'Delete a source. Its entries stay, and their citations are marked.',
  input: idInput,
  risk: 'destructive',
  atomic: true,
  run: ({ id }, context) => erase(context, { sources: [id] }),
});

const startJob = defineUserOperation({
  name: 'start_knowledge_job',
  description:
    'Queue the compiling or indexing of a source, or what is left of it. `again` starts from the beginning.',
  input: z.object({
    source_id: z.string(),
    kind: z.enum(['compile', 'index']).default('compile'),
    again: z.boolean().default(false),
  }),
  risk: 'record',
  atomic: true,
  run: async ({ source_id: id, kind, again }, context) =>
    queueJob(context, kind, found(await context.db.sources.get(id), 'source'), { again }),
});

const stopJob = defineUserOperation({
  name: 'cancel_knowledge_job',
  description: 'Cancel a job. What it has finished stays.',
  input: idInput,
  risk: 'record',
  atomic: true,
  run: ({ id }, context) => cancelJob(context, id),
});

export const sourceOperations = [addSource, extractKnowledge, deleteSource, startJob, stopJob] as const;
