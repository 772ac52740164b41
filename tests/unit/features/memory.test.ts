import { expect, test } from 'vitest';
import { startEngine } from '../../support/engine';
import { say } from '../../support/model-server';

test('a proposal counts once it is approved as shown, and then arrives as a note', async () => {
  const { tool, user, send, model } = await startEngine();
  model.always(say('Fine.'));
  const told = async () =>
    send().then(
      () =>
        model.requests
          .at(-1)
          ?.messages.filter(({ role }) => role === 'user' || role === 'system')
          .map(({ content }) => content) ?? [],
    );
  await tool('propose_memory', { text: 'Uses tabs.' });
  await tool('propose_memory', { text: 'Likes tea.' });
  const before = await told();
  expect(before.join()).not.toContain('Uses tabs.');
  expect(await tool('decide_memory', { id: 'all:', approve: true })).toContain('no tool named');

  const approve = (after: string) =>
    user('decide_memory', { id: 'all:', approve: true, shown: { before: '', after } });
  await expect(approve('Uses tabs.')).rejects.toMatchObject({ code: 'memory_moved' });
  await approve('Uses tabs.\nLikes tea.');
  const after = await told();
  expect(after[0]).toBe(before[0]);
  expect(after.at(-2)).toContain('Uses tabs.\nLikes tea.');
  expect(await tool('propose_memory', { text: 'x'.repeat(2000) })).toContain('over the limit');
});

test("the prompt has the index of the notes, and nothing of another project's", async () => {
  const { tool, user, model, db, chatId } = await startEngine();
  await user('create_project', { name: 'Shop' });
  const [id = ''] = await db.projects.toCollection().primaryKeys();
  await user('add_chat_to_project', { id, chat_id: chatId });
  await user('save_memory', { project_id: id, title: 'Release', text: 'How we ship\nTag it first.' });
  await user('save_memory', { project_id: 'another', title: '', text: 'Elsewhere' });
  expect(await tool('read_memory', { title: 'release' })).toContain('Tag it first.');
  const prompt = model.requests[0]?.messages[0]?.content;
  expect(prompt).toContain('- Release: How we ship');
  expect(prompt).not.toMatch(/Tag it first|Elsewhere/);
});

test('an edit by the user outlasts a proposal that was waiting', async () => {
  const { tool, user, db } = await startEngine();
  const save = (text: string) => user('save_memory', { project_id: null, title: '', text });
  await save('Uses tabs.\nLikes tea.');
  await tool('propose_memory', { text: 'Lives by the sea.' });
  await save('Uses tabs.\nLikes coffee.');
  const shown = {
    before: 'Uses tabs.\nLikes coffee.',
    after: 'Uses tabs.\nLikes coffee.\nLives by the sea.',
  };
  await user('decide_memory', { id: 'all:', approve: true, shown });
  expect((await db.memories.get('all:')).text).toBe(shown.after);
});

test('a proposal that waits does not keep the user from filling the core', async () => {
  const { tool, user, db } = await startEngine();
  await tool('propose_memory', { text: 'Lives by the sea.' });
  await user('save_memory', { project_id: null, title: '', text: 'x'.repeat(2000) });
  const { id, text: before, proposal } = await db.memories.get('all:');
  await expect(
    user('decide_memory', { id, approve: true, shown: { before, after: proposal.text } }),
  ).rejects.toMatchObject({ code: 'memory_too_long' });
});
