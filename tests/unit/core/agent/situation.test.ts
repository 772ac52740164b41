import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { expect, test } from 'vitest';
import { startEngine } from '../../../support/engine';
import { gitIn } from '../../../support/git';
import { say, type ModelServer } from '../../../support/model-server';

const promptOf = (model: ModelServer) => model.requests[0].messages[0].content;
const notesOf = (model: ModelServer) =>
  (model.requests.at(-1)?.messages ?? [])
    .map(({ content }) => content)
    .filter((text) => text.startsWith('<deskhand>'));

test('the model is told the date, the branch, the state of the tree and the checks, in under 2,000 tokens', async () => {
  const scripts = { test: 'node --test', lint: 'biome check' };
  const { model, send, folder, control } = await startEngine({
    files: { 'package.json': JSON.stringify({ scripts }) },
  });
  const git = gitIn(folder);
  git('init', '-b', 'harvest');
  git('add', '.');
  git('-c', 'user.name=Test', '-c', 'user.email=test@example.com', 'commit', '-m', 'Start');
  control.clockAhead = new Date(2031, 2, 4, 23).getTime() - Date.now();
  model.always(say('Yes.'));
  await send();
  for (const told of [
    'Tuesday 2031-03-04',
    'On branch harvest. The tree is clean.',
    '- npm test',
    'cannot run: biome',
  ])
    expect(promptOf(model)).toContain(told);
  expect(countTokens(promptOf(model)) + countTokens(JSON.stringify(model.requests[0].tools))).toBeLessThan(
    2000,
  );

  await send();
  expect(notesOf(model)).toEqual([]);
  folder.write({ 'new.txt': 'x' });
  control.clockAhead += 2 * 3_600_000;
  await send();
  expect(notesOf(model)).toEqual([expect.stringMatching(/Wednesday 2031-03-05[^]*uncommitted changes/)]);
});

test.each([
  [{ 'CLAUDE.md': 'Use tabs.' }, 'CLAUDE.md'],
  [{ '.claude/CLAUDE.md': 'Use tabs.' }, '.claude/CLAUDE.md'],
  [{ 'AGENTS.md': 'CLAUDE.md', 'CLAUDE.md': 'Use tabs.' }, 'CLAUDE.md'],
  [{ 'AGENTS.md': '\r\n', 'claude.md': '\uFEFFUse tabs.\r\n' }, 'claude.md'],
  [{ 'AGENTS.md': 'Use tabs.', 'CLAUDE.md': 'Use spaces.' }, 'AGENTS.md'],
])('of %j, %s instructs the model', async (files, name) => {
  const { model, send } = await startEngine({ files });
  model.always(say('Yes.'));
  await send();
  expect(promptOf(model).split("## The working folder's ").slice(1)).toEqual([`${name}\n\nUse tabs.`]);
});

test('a nested instruction file is sent once its directory is touched, and again when it changes', async () => {
  const { model, tool, folder, user, chatId } = await startEngine({
    files: {
      'pkg/AGENTS.md': 'Rule of pkg.',
      'pkg/src/a.ts': '',
      'web/CLAUDE.md': 'Rule of web.',
      'web/b.ts': 'b',
      'other/AGENTS.md': 'Rule of other.',
      'node_modules/x/AGENTS.md': 'Rule of a stranger.',
      'node_modules/x/index.js': '',
    },
  });
  await tool('read_file', { path: 'node_modules/x/index.js' });
  expect(model.bodies.at(-1)).not.toContain('Rule of');
  await tool('read_file', { path: 'pkg/src/a.ts' });
  await tool('list_directory', { path: 'pkg' });
  await tool('run_command', { command: 'cd web && cat b.ts' });
  folder.write({ 'pkg/AGENTS.md': 'New rule.' });
  await tool('list_directory', {});
  expect(notesOf(model)).toEqual([
    expect.stringContaining('/project/pkg/AGENTS.md\n\nRule of pkg.'),
    expect.stringContaining('/project/web/CLAUDE.md\n\nRule of web.'),
    expect.stringContaining('New rule.'),
  ]);
  await user('clear_context', { chat_id: chatId });
  await tool('list_directory', {});
  expect(model.requests.at(-1)?.messages[0].content).toMatch(/New rule[^]*Rule of web/);
});
