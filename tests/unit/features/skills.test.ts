import { strToU8, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { parseManifest } from '@/features/skills/engine/format';
import { startEngine } from '../../support/engine';

const manifest = (name: string) => `---\nname: ${name}\ndescription: Does ${name}.\n---\nSteps of ${name}.`;
const zip = (files: Record<string, string>) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([path, text]) => [path, strToU8(text)])));

test.each([
  '---\nname: pdf-forms\ndescription: "Use when: a form"\n---\nSteps',
  '\uFEFF\r\n--- \r\nname: PDF Forms\r\ndescription: Use when: a form\r\n---\r\n\r\nSteps\r\n',
  '---\ndescription: >\n  Use when:\n  a form\nmetadata:\n  version: 1\n---\nSteps',
  '---\nname:\u00A0pdf-forms\ndescription:\u00A0Use when:\u00A0a form\n---\nSteps',
])('%j is read as the clean one is', (text) => {
  expect(parseManifest(strToU8(text), 'pdf-forms')).toEqual({
    name: 'pdf-forms',
    description: 'Use when: a form',
    body: 'Steps',
  });
});

test('the prompt lists skills of folders, and loading one mounts its files read-only', async () => {
  const { tool, model } = await startEngine({
    mode: 'review',
    files: {
      '.claude/skills/greet/SKILL.md': manifest('greet'),
      '.claude/skills/greet/references/words.md': 'Hello',
      '.claude/skills/greet/.env': 'KEY=1',
      '.agents/skills/broken/SKILL.md': 'No front matter',
    },
  });
  expect(await tool('load_skill', { name: 'greet' })).toMatch(
    /it has: references\/words.md\n\nSteps of greet/,
  );
  const prompt = model.requests[0]?.messages[0]?.content;
  expect(prompt).toMatch(/- greet: Does greet\.[^]*- code-review/);
  expect(prompt).not.toMatch(/Steps of|broken/);
  expect(await tool('read_file', { path: '/.skills/greet/references/words.md' })).toBe('Hello');
  expect(await tool('write_file', { path: '/.skills/greet/a.md', content: 'x' })).toContain('read-only');
  expect(await tool('load_skill', { name: 'broken' })).toContain('must start with a name');
  await tool('write_file', { path: '.agents/skills/mine/SKILL.md', content: manifest('mine') });
  expect(await tool('load_skill', { name: 'mine' })).toContain('There is no skill');
});

test('a ZIP brings all of its skills or none, and one that is off cannot be loaded', async () => {
  const { user, db, tool } = await startEngine();
  const bytes = zip({
    'pack/a/SKILL.md': manifest('a'),
    'pack/a/x.py': '',
    'pack/b/skill.md': manifest('b'),
    '__MACOSX/a/SKILL.md': '',
  });
  expect(await user('import_skills', { bytes })).toEqual(['a', 'b']);
  for (const [archive, code] of [
    [zip({ 'c/SKILL.md': manifest('c'), 'a/SKILL.md': manifest('a') }), 'skill_exists'],
    [zip({ 'SKILL.md': manifest('d'), '../x.py': '' }), 'bad_skill'],
    [zip({ 'SKILL.md': manifest('e'), big: ' '.repeat(11 * 2 ** 20) }), 'skill_too_large'],
    [strToU8('No ZIP'), 'bad_skill'],
  ] as const) {
    await expect(user('import_skills', { bytes: archive })).rejects.toMatchObject({ code });
  }
  expect(await db.skills.count()).toBe(2);
  await user('enable_skill', { name: 'a', origin: 'own', enabled: false });
  expect(await tool('load_skill', { name: 'a' })).toContain('There is no skill');
});
