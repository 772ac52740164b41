import { expect, test } from 'vitest';
import { SEARCHABLES } from '@/app/engine/searchables';
import type { Hit } from '@/features/search/contract';
import { createContentSearch } from '@/features/search/engine/search';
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
