import { expect, test } from 'vitest';
import { startEngine } from '../../../support/engine';
import { say, type WireRequest } from '../../../support/model-server';

const toolsOf = (request?: WireRequest) => request?.tools?.map((tool) => tool.function.name);
const promptOf = (request?: WireRequest) => JSON.stringify([request?.messages[0], request?.tools]);

async function withWindow(contextWindow: number, files = {}) {
  const engine = await startEngine({ files });
  const [provider] = await engine.db.providers.toArray();
  const setWindow = (size: number) =>
    engine.user('save_model', {
      model: { providerId: provider.id, model: 'scripted' },
      own: { contextWindow: size },
    });
  await setWindow(contextWindow);
  return { ...engine, setWindow };
}

test('a small window gets fewer tools and a cut AGENTS.md, and finds the tools that were left out', async () => {
  const { model, tool, folder } = await withWindow(8192, {
    'AGENTS.md': 'Use tabs.\n'.repeat(3000),
    'a.txt': 'a',
  });
  expect(await tool('find_tools', { query: 'rename' })).toContain('"name":"rename_file"');
  const [first] = model.requests;
  expect(toolsOf(first)).toContain('patch_file');
  expect(toolsOf(first)).not.toContain('rename_file');
  expect(first.messages[0].content).toMatch(/Use tabs[^]*Read the file for the rest/);
  expect(promptOf(first).length).toBeLessThan(6500);

  await tool('use_tool', { name: 'rename_file', input: { path: 'a.txt', new_path: 'b.txt' } });
  expect(folder.read('b.txt')).toBe('a');
});

test('the prompt stays frozen when the window changes, until the next segment', async () => {
  const { model, send, user, chatId, setWindow } = await withWindow(200_000);
  model.always(say('Yes.'));
  await send();
  await setWindow(8192);
  await send();
  await user('clear_context', { chat_id: chatId });
  await send();
  const [large, frozen, small] = model.requests.map(promptOf);
  expect(frozen).toBe(large);
  expect(small.length).toBeLessThan(large.length * 0.6);
});
