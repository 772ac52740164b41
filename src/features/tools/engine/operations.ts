import { z } from 'zod';
import { DeskhandError } from '@/base/errors';
import { readSince } from '@/core/chat/transcript';
import { defineOperation, type Operation } from '@/core/operations/operation';
import { policyOf } from '@/core/operations/policy';
import { toolSpecOf } from '@/core/operations/tool-spec';
import type { Db } from '@/store/db';
import { listOperations } from './list-operations';

const MAX_FOUND = 6;

function relevance({ name, description }: Operation, words: string[]): number {
  const about = description.toLowerCase();
  return words.reduce(
    (score, word) => score + (name.includes(word) ? 3 : 0) + (about.includes(word) ? 1 : 0),
    0,
  );
}

/** The tools in the chat's requests. A small window leaves some core ones out. */
async function listedTools(db: Db, chatId: string | undefined): Promise<string[] | undefined> {
  const leafId = chatId ? (await db.chats.get(chatId))?.leafId : null;
  const start = (await readSince(db, leafId ?? null, ({ kind }) => kind === 'segment'))[0]?.entry;
  return start?.kind === 'segment' ? start.tools.map(({ name }) => name) : undefined;
}

const findTools = defineOperation({
  name: 'find_tools',
  description: 'Find more tools by English keywords. Call them with use_tool.',
  input: z.object({ query: z.string().max(500) }),
  risk: 'read',
  needs: ['catalogue'],
  repeatable: true,
  reach: 'core',
  async run({ query }, { catalogue, settings, db, caller }) {
    const listed = await listedTools(db, caller.chatId);
    const tools = [...catalogue.values()]
      .filter(
        ({ name, reach }) => reach === 'extra' || (reach === 'core' && listed && !listed.includes(name)),
      )
      .filter((tool) => policyOf(tool, settings) !== 'deny');
    const words = (query.toLowerCase().match(/[\p{L}\p{N}]{3,}/gu) ?? []).map((word) =>
      word.replace(/s$/, ''),
    );
    const found = tools
      .map((tool) => ({ tool, score: relevance(tool, words) }))
      .filter(({ score }) => score > 0)
      .sort((a, b) => b.score - a.score)
      .slice(0, MAX_FOUND);
    if (found.length > 0)
      return { text: found.map(({ tool }) => JSON.stringify(toolSpecOf(tool))).join('\n') };
    return {
      text: `Nothing matches. Search for one of these by name: ${tools.map(({ name }) => name).join(', ')}`,
    };
  },
});

/** A whole envelope is opened before it gets here (`requestOf`), so that policy sees the real operation. */
const useTool = defineOperation({
  name: 'use_tool',
  description: 'Call a tool that find_tools returned.',
  // Where decoding follows the schema, an object with no listed properties can only be empty. An object is taken too.
  input: z.object({ name: z.string(), input: z.string().describe('Its arguments, as a JSON object') }),
  risk: 'read',
  repeatable: true,
  reach: 'core',
  run: () =>
    Promise.reject(
      new DeskhandError('nested_use_tool', 'use_tool cannot call itself. Name the tool to run.'),
    ),
});

export const discoveryOperations = [findTools, useTool, listOperations] as const;
