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

/** One of the same name, or from the same chat, becomes a new version of that source. */
export async function storeSource(
  store: Store & KeySource,
  given: Pick<Source, 'baseId' | 'name' | 'text' | 'chatId'>,
  { replaces = true } = {},
): Promise<Source> {
  const { db, newId, now } = store;
  const { baseId, name, chatId } = given;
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
    const earlier = await db.sources
      .where({ baseId })
      .and((other) => other.chatId === chatId && (Boolean(chatId) || other.name === name))
      .first();
    if (earlier && !replaces)
      throw new DeskhandError('source_exists', `There is a source named ${name} already.`, { name });
    const source = {
      ...given,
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
    'Store a file or a text as a source, or as a new version of the one with that name. Only a scanned page goes to a model.',
  input: inBase.extend({
    name: nameInput,
    content: z.union([z.string(), z.instanceof(Uint8Array)]),
    encoding: z.string().optional(),
  }),
  risk: 'record',
  needs: ['documents', 'models'],
  async run({ base_id: baseId, name, content, encoding }, context) {
    const { text, notices } =
      typeof content === 'string'
        ? { text: content, notices: [] }
        : await readUpload({ name, bytes: content, encoding }, context);
    return (await storeSource(context, { baseId, name, text: text && withNotices(`${text}\n`, notices) })).id;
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
    const source = await storeSource(context, { baseId, name: title, text: said.join('\n\n'), chatId });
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
  description: 'Queue the compiling or indexing of a source, or what is left of it.',
  input: z.object({ source_id: z.string(), kind: z.enum(['compile', 'index']).default('compile') }),
  risk: 'record',
  atomic: true,
  run: async ({ source_id: id, kind }, context) =>
    queueJob(context, kind, found(await context.db.sources.get(id), 'source')),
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
