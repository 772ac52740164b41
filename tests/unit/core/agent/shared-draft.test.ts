import { expect, test } from 'vitest';
import { z } from 'zod';
import { saveChat } from '@/core/chat/chats';
import { invoke } from '@/core/operations/invoke';
import { defineOperation } from '@/core/operations/operation';
import { draftOf } from '@/core/workspace/draft/drafts';
import { startEngine } from '../../../support/engine';
import { call, say } from '../../../support/model-server';

type Engine = Awaited<ReturnType<typeof startEngine>>;

const childOf = async ({ runtime, chatId }: Engine) =>
  (await saveChat(runtime, runtime.newId(), { parentId: chatId, mode: 'read-only' })).id;

const patch = (from: string, to: string) => ({ path: 'a.txt', old_text: from, new_text: to });

test("a sub-agent's change follows its root's folder and mode, and is undone with the root's turn", async () => {
  const engine = await startEngine({ files: { 'a.txt': 'one\n' }, mode: 'auto' });
  engine.model.will(say('Delegating.'), call('patch_file', patch('one', '1')), say('Done.'));
  await engine.send();
  await engine.send('Do it', await childOf(engine));
  expect(engine.folder.read('a.txt')).toBe('1\n');
  await engine.user('undo_turn', { chat_id: engine.chatId });
  expect(engine.folder.read('a.txt')).toBe('one\n');
});

test('two sub-agents that edit one file at once both keep their work', async () => {
  const engine = await startEngine({ files: { 'a.txt': 'one two\n' }, mode: 'review' });
  const { runtime, db, chatId } = engine;
  const children = [await childOf(engine), await childOf(engine)];
  await Promise.all(
    [patch('one', '1'), patch('two', '2')].map((input, index) =>
      invoke(runtime, {
        id: runtime.newId(),
        name: 'patch_file',
        input,
        caller: { kind: 'agent', chatId: children[index] ?? chatId },
        signal: new AbortController().signal,
      }),
    ),
  );
  await engine.user('apply_draft', { chat_id: chatId, files: await draftOf(db, chatId) });
  expect(engine.folder.read('a.txt')).toBe('1 2\n');
  expect(await db.changeSets.toArray()).toMatchObject([{ chatId, origin: 'draft', state: 'applied' }]);
});

test('a sub-agent cannot build on a change of another that waits for the user', async () => {
  const engine = await startEngine({ files: { 'a.txt': 'one two\n' } });
  engine.model.will(call('patch_file', patch('one', '1')), call('patch_file', patch('two', '2')), say('No.'));
  expect(await engine.send('First', await childOf(engine))).toEqual({ status: 'waiting' });
  await engine.send('Second', await childOf(engine));
  expect(engine.model.results().at(-1)).toContain('waits for the user');
});

test('an operation that invokes another shares its workspace, and cannot get around its policy', async () => {
  const twice = defineOperation({
    name: 'write_and_read',
    description: 'Write, then read.',
    input: z.object({}),
    risk: 'edit',
    repeatable: true,
    reach: 'extra',
    async run(_input, context) {
      await context.invoke('write_file', { path: 'new.txt', content: 'made' });
      return { text: (await context.invoke('read_file', { path: 'new.txt' })).text };
    },
  });
  const engine = await startEngine({ operations: [twice] });
  expect(await engine.tool('write_and_read', {})).toMatch(/made[^]*Applied/);
  await engine.db.settings.put({ key: 'policies', value: { write_file: 'deny' }, updatedAt: 0 });
  expect(await engine.tool('write_and_read', {})).toContain('turned write_file off');
});
