import { Dexie } from 'dexie';
import { z } from 'zod';
import { DeskhandError, found } from '@/base/errors';
import { defineOperation, type Context } from '@/core/operations/operation';
import {
  CATEGORIES,
  MAX_QUOTE_LENGTH,
  MAX_SOURCE_LENGTH,
  type KnowledgeBase,
} from '@/features/knowledge/contract';
import { basesFor, nameInput } from './bases';
import { liveEntry, wordingInput } from './review';
import { noteEvent } from './timeline';

// What an agent, ours or one over MCP, can do to knowledge. It never approves, replaces or deletes.

const PAGE = 50;
const STALE =
  '[Out of date: its source was replaced, and no longer has what this quotes. Do not rely on it.]';

/** It brings the search for quotes along. A transaction may await this. */
const loadDrafts = (): Promise<typeof import('./drafts')> => Dexie.waitFor(import('./drafts'));

async function baseFor(context: Context, id: string): Promise<KnowledgeBase> {
  return found(
    (await basesFor(context)).find((base) => base.id === id),
    'knowledge base',
  );
}

const listBases = defineOperation({
  name: 'list_knowledge_bases',
  description: 'List the knowledge bases, each with its sources.',
  input: z.object({}),
  risk: 'read',
  repeatable: true,
  reach: 'extra',
  exposed: true,
  async run(_input, context) {
    const lines: string[] = [];
    for (const { id, name, projectId } of await basesFor(context)) {
      lines.push(`${id} ${name} (${projectId ? `project ${projectId}` : 'all projects'})`);
      await context.db.sources
        .where({ baseId: id })
        .each((source) => lines.push(`  source ${source.id} ${source.name}`));
    }
    return { text: lines.join('\n') || 'There is no knowledge base. The user can create one.' };
  },
});

const listEntries = defineOperation({
  name: 'list_knowledge',
  description: "List a knowledge base's entries, with their quotes.",
  input: z.object({
    base_id: z.string(),
    status: z.enum(['approved', 'draft']).default('approved'),
    offset: z.int().min(0).default(0),
  }),
  risk: 'read',
  repeatable: true,
  reach: 'extra',
  exposed: true,
  async run({ base_id: baseId, status, offset }, context) {
    await baseFor(context, baseId);
    const all = await context.db.knowledge.where({ baseId, status }).toArray();
    const { staleAmong } = await import('@/features/knowledge/staleness');
    const stale = await staleAmong(context.db, all);
    const shown = all
      .slice(offset, offset + PAGE)
      .map(({ id, title, category, tags, body, evidence }) =>
        [
          `${id} ${title} (${[category, ...tags].join(', ')})`,
          ...(stale.has(id) ? [STALE] : []),
          body,
          ...evidence.map(({ quote }) => `Quote: ${quote}`),
        ].join('\n'),
      );
    if (all.length > offset + PAGE) shown.push(`[Of ${all.length}. Go on with offset ${offset + PAGE}.]`);
    return { text: shown.join('\n\n') || 'There are no such entries.' };
  },
});

const createSource = defineOperation({
  name: 'create_knowledge_source',
  description: 'Store a text as a new source of a knowledge base, so that entries can quote it.',
  input: z.object({ base_id: z.string(), name: nameInput, text: z.string().max(MAX_SOURCE_LENGTH) }),
  risk: 'record',
  repeatable: false,
  reach: 'extra',
  exposed: true,
  async run({ base_id: baseId, name, text }, context) {
    await baseFor(context, baseId);
    const { storeSource } = await import('./store-source');
    const { id } = await storeSource(context, { baseId, name, text });
    return { text: `Stored source ${id}.`, value: id };
  },
});

const createEntry = defineOperation({
  name: 'create_knowledge',
  description:
    'Draft a knowledge entry for the user to review. Each quote must occur in the source, word for word.',
  input: wordingInput.extend({
    category: z.enum(CATEGORIES).default('fact'),
    tags: wordingInput.shape.tags.default([]),
    source_id: z.string(),
    quotes: z.array(z.string().max(MAX_QUOTE_LENGTH)).min(1).max(10),
  }),
  risk: 'record',
  repeatable: false,
  atomic: true,
  reach: 'extra',
  exposed: true,
  async run({ source_id: sourceId, quotes, ...wording }, context) {
    const { addDraft, evidenceFor } = await loadDrafts();
    const source = found(await context.db.sources.get(sourceId), 'source');
    await baseFor(context, source.baseId);
    const evidence = quotes.map((quote) => {
      const one = evidenceFor(source, quote);
      if (one) return one;
      throw new DeskhandError(
        'quote_not_found',
        `"${quote}" is not in ${source.name}. Copy a few whole words from it.`,
        { name: source.name },
      );
    });
    const id = await addDraft(context, source, wording, evidence);
    return { text: `Entry ${id} is ${(await liveEntry(context, id)).status}.`, value: id };
  },
});

const updateEntry = defineOperation({
  name: 'update_knowledge',
  description:
    'Reword a draft entry. For any other entry, this drafts a reworded copy that the user can merge into it.',
  input: wordingInput.partial().extend({ id: z.string() }),
  risk: 'record',
  repeatable: false,
  atomic: true,
  reach: 'extra',
  exposed: true,
  async run({ id, ...changes }, context) {
    const { queueEntry } = await loadDrafts();
    const entry = await liveEntry(context, id);
    const { baseId, evidence, status } = entry;
    await baseFor(context, baseId);
    const wording = wordingInput.parse({ ...entry, ...changes });
    if (status === 'draft') await context.db.knowledge.update(id, { ...wording, updatedAt: context.now() });
    const entryId = status === 'draft' ? id : await queueEntry(context, { ...wording, baseId, evidence });
    await noteEvent(context, { entryId, kind: 'edited' });
    return { text: `Entry ${entryId} waits for the user's review.`, value: entryId };
  },
});

export const agentOperations = [listBases, listEntries, createSource, createEntry, updateEntry] as const;
