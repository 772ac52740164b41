import { expect, test } from 'vitest';
import { z } from 'zod';
import { defineOperation } from '@/core/operations/operation';
import { startEngine } from '../../../support/engine';
import { call, calls, delta, DONE, finish, gate, say } from '../../../support/model-server';

const WHOLE = '{"path":"a.txt","content":"text"}';
const opening = (text: string) =>
  delta({ tool_calls: [{ index: 0, id: 'c', function: { name: 'write_file', arguments: text } }] });

test.each([
  [
    'arguments of the wrong type',
    call('write_file', { path: 'a.txt', content: 5 }),
    /Invalid input[^]*content/,
  ],
  ['broken JSON', call('write_file', '{"path":"a.txt","content":"te'), /not a valid JSON object/],
  ['an unknown tool', call('make file!', {}), /no tool named "make file!"/],
  ['a call that the output limit cut', [opening(WHOLE), finish('length'), DONE], /cut off/],
  ['a call in a stream that broke off', [opening(WHOLE)], /cut off/],
])('%s goes back as an error, and nothing runs', async (_, answer, error) => {
  const { model, send, folder } = await startEngine({ mode: 'auto' });
  model.will(answer, say('Sorry.'));
  expect(await send()).toEqual({ status: 'idle' });
  expect(model.results()).toEqual([expect.stringMatching(error)]);
  expect(folder.snapshot()).toEqual({});
});

test.each([
  [3, ['a']],
  [6, ['a', 'b']],
])('the run pauses after %i steps that repeat %j, and Continue goes on', async (steps, cycle) => {
  const { model, send, user, run, chatId } = await startEngine();
  model.always(() => call('read_file', { path: cycle[model.requests.length % cycle.length] }));
  expect(await send()).toEqual({ status: 'paused', reason: 'repeats' });
  expect(model.requests).toHaveLength(steps);
  model.will(say('Done.'));
  await user('resume_run', { chat_id: chatId });
  expect(await run()).toEqual({ status: 'idle' });
});

test('the reads of a step run together, and a read after a write sees it', async () => {
  const [first, second] = [gate(), gate()];
  const meet = defineOperation({
    name: 'meet',
    description: 'Ends only if its twin is running too.',
    input: z.object({ first: z.boolean() }),
    risk: 'read',
    repeatable: true,
    reach: 'extra',
    async run(input) {
      (input.first ? first : second).open();
      await Promise.all([first.opened, second.opened]);
      return { text: 'met' };
    },
  });
  const { model, send } = await startEngine({ operations: [meet], mode: 'review' });
  model.will(
    calls(
      ['meet', { first: true }],
      ['meet', { first: false }],
      ['write_file', WHOLE],
      ['read_file', { path: 'a.txt' }],
    ),
    say('Done.'),
  );
  await send();
  expect(model.results()).toEqual(['met', 'met', expect.stringContaining('Created'), 'text']);
});

test('a call that leaves the device asks first, and after a crash is reported as unknown, not repeated', async () => {
  let posts = 0;
  const post = defineOperation({
    name: 'post',
    description: 'Has an effect outside, and then the tab dies.',
    input: z.object({}),
    risk: 'external',
    repeatable: false,
    reach: 'extra',
    async run() {
      posts++;
      control.beforeWrite = () => {
        throw new Error('Crashed');
      };
      return { text: 'Posted.' };
    },
  });
  const { model, send, decide, run, control } = await startEngine({ operations: [post] });
  model.will(call('post', ''), say('I will check.'));
  expect([await send(), posts]).toEqual([{ status: 'waiting' }, 0]);
  await expect(decide('approve')).rejects.toThrow('Crashed');
  control.beforeWrite = () => {};
  expect([await run(), posts]).toEqual([{ status: 'idle' }, 1]);
  expect(model.results()).toEqual([expect.stringContaining('Outcome unknown')]);
});

test('a change of mode or of AGENTS.md is appended, and the earlier request stays as it was', async () => {
  const { model, send, user, chatId, folder } = await startEngine({
    files: { 'Agents.md': '\uFEFFUse tabs.\r\n' },
  });
  model.always(say('Yes.'));
  await send();
  await user('update_chat', { chat_id: chatId, mode: 'review' });
  folder.write({ 'Agents.md': 'Use spaces.' });
  await send('Again');
  const [before = [], after = []] = model.requests.map(({ messages }) => messages);
  expect(before[0]?.content).toMatch(/AGENTS.md\n\nUse tabs\.$/i);
  expect(after.slice(0, before.length)).toEqual(before);
  expect(after.slice(-2).map(({ content }) => content)).toEqual([
    expect.stringMatching(/review[^]*Use spaces/),
    'Again',
  ]);
});

test('an @ mention attaches the file, but not a secret one', async () => {
  const { model, send } = await startEngine({
    files: { 'my notes.md': 'first', 'b.md': 'second', '.env': 'KEY=hunter2' },
  });
  model.will(say('Seen.'));
  await send('Compare @"my notes.md" with @b.md, @.env and @nobody');
  const sent = model.requests[0]?.messages.at(-1)?.content;
  expect(sent).toMatch(/<file path="my notes.md">\nfirst\n[^]*second[^]*may hold secrets/);
  expect(sent).not.toMatch(/hunter2|path="nobody"/);
});

test('a path that only has a stray first slash gets a hint, not a card', async () => {
  const { tool } = await startEngine({ files: { 'src/a.ts': 'a' } });
  expect(await tool('read_file', { path: '/src/a.ts' })).toContain('If you meant /project/src/a.ts');
});
