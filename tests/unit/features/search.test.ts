import fs from 'node:fs';
import { expect, test } from 'vitest';
import { SEARCHABLES } from '@/app/searchables';
import { LAYOUT } from '@/app/tables';
import { bestMatch, termsOf } from '@/base/search-terms';
import type { Hit } from '@/features/search/contract';
import { createContentSearch } from '@/features/search/engine/search';
import { fromJson } from '@/store/json';
import { openTestDb } from '../../support/database';
import { startEngine } from '../../support/engine';
import { call, say } from '../../support/model-server';

test.each([0, 300, 1_000_000])('with room for %i bytes, search follows every change', async (inUse) => {
  const { db, model, send, user, chatId } = await startEngine();
  const search = createContentSearch(db, SEARCHABLES, { inUse, idle: 0 });
  async function find(text: string, more = {}) {
    const hits: Hit[] = [];
    await search({ text, limit: 10, ...more }, (found) => hits.push(...found));
    return hits.map(({ snippet }) => snippet.map((part, index) => (index % 2 ? `[${part}]` : part)).join(''));
  }
  model.will(say('我们修复了数据库连接。'), say('The Parser (v2) is slow'));
  await send('Why is the parser slow?');
  expect(await find('SLOW parser')).toEqual(['Why is the [parser] [slow]?']);
  expect(await find('数据库')).toEqual(['我们修复了[数据库]连接。']);

  await send('And now?');
  const { id } = await db.ideas.get(
    (await user('create_idea', { title: 'Cache', description: 'A faster parser' })).id,
  );
  expect(await find('parser')).toEqual([
    'Cache A faster [parser]',
    'The [Parser] (v2) is slow',
    'Why is the [parser] slow?',
  ]);
  expect(await find('"parser (v2"')).toEqual(['The [Parser (v2]) is slow']);
  expect(await find('parser', { kind: 'chat', limit: 1 })).toEqual(['The [Parser] (v2) is slow']);
  expect(await find('parser', { since: Date.now() + 1000 })).toEqual([]);

  await db.ideas.update(id, { description: 'A faster lexer' });
  await user('delete_chat', { chat_id: chatId });
  expect([await find('parser'), await find('lexer')]).toEqual([[], ['Cache A faster [lexer]']]);
});

test('a chat is in the trash with any chat above it, also where a damaged backup links them in a ring', async () => {
  const { db, model, send, user, chatId } = await startEngine();
  model.will(say('Pears.'));
  await send();
  const [chat, task] = [await db.chats.get(chatId), crypto.randomUUID()];
  await db.chats.bulkPut([
    { ...chat, id: task },
    { ...chat, id: 'run', parentId: task },
    { ...chat, parentId: 'run' },
  ]);
  async function hits() {
    const all: Hit[] = [];
    const search = createContentSearch(db, SEARCHABLES, { inUse: 0, idle: 0 });
    await search({ text: 'pears', limit: 10 }, (found) => all.push(...found));
    return all.length;
  }
  expect(await hits()).toBe(1);
  await user('delete_chat', { chat_id: task });
  expect(await hits()).toBe(0);
  await db.chats.update(task, { deletedAt: null, parentId: chatId });
  expect(await hits()).toBe(1);
});

test('the agent searches history only once the user allows it', async () => {
  const { model, send, decide } = await startEngine();
  model.will(
    say('The port is 7391.'),
    call('use_tool', { name: 'search_history', input: { query: 'port is' } }),
    say('Found.'),
  );
  await send('Which one?');
  expect(await send('Look it up')).toEqual({ status: 'waiting' });
  await decide('approve');
  expect(model.results()).toEqual([expect.stringMatching(/^chat ".*", [\d-]+: The port is 7391\.$/)]);
});

/** Why each table that holds the user's records, and is not searched, need not be. A new table has to be one or the other. */
const UNSEARCHED = {
  'found by name in the palette': ['chats'],
  'found through the message or the call that they belong to': ['images', 'loadedSkills'],
  'files, which the search of files covers': [
    'blobs',
    'changeSets',
    'discards',
    'drafts',
    'folderCopies',
    'trails',
  ],
  'no text of their own': ['knowledgeEvents', 'knowledgeJobs', 'seen', 'seenTasks', 'usage', 'vectors'],
  'a log of calls, with its own search': ['audit'],
};

test('every table of records is searched, or is known not to need it', () => {
  const covered = [...SEARCHABLES.map(({ table }) => table), ...Object.values(UNSEARCHED).flat()];
  expect(LAYOUT.copied.filter((table) => !covered.includes(table))).toEqual([]);
});

test('a row of each searched table is found by its last word, and no longer once it is gone', async () => {
  const db = openTestDb();
  const lines = fs
    .readFileSync('tests/fixtures/format-2.jsonl', 'utf8')
    .trim()
    .split('\n')
    .slice(1)
    .map(fromJson);
  for (const { table, value } of lines) await db.table(table).put(value);
  await db.folders.put({ id: 'folder', name: 'orchard', updatedAt: 1 });
  await db.inbox.toCollection().modify({ kind: 'user' });
  const search = createContentSearch(db, SEARCHABLES, { inUse: 1e6, idle: 0 });
  for (const source of SEARCHABLES) {
    const { table } = source;
    const text = (await db.table(table).toArray())
      .map((row) => source.textOf(row))
      .findLast((one) => one.trim());
    const hits: Hit[] = [];
    const find = () =>
      search({ text: text.trim().split(/\s/).at(-1), limit: 50 }, (found) => hits.push(...found));
    await find();
    expect(hits.splice(0), table).toContainEqual(
      expect.objectContaining({ table, route: expect.stringMatching(/^\/\w/) }),
    );
    const rows = await db.table(table).toArray();
    await db.table(table).clear();
    await find();
    expect(hits.filter((hit) => hit.table === table)).toEqual([]);
    await db.table(table).bulkPut(rows);
  }
});

test.each([
  ['the parser', 'The end of THE\nparser', 'THE\nparser'],
  ['a parser', 'a b c parser', 'parser'],
  ['"(v2" is', 'It is (v2)', '(v2'],
])('of the query %j in %j, the match that is shown is %j', (query, text, shown) => {
  const { start, end } = bestMatch(text, termsOf(query));
  expect(text.slice(start, end)).toBe(shown);
});
