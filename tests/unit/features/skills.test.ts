import { strToU8, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { fillArguments } from '@/features/skills/engine/arguments';
import { parseManifest } from '@/features/skills/engine/format';
import { startEngine } from '../../support/engine';
import { say } from '../../support/model-server';

const manifest = (name: string) => `---\nname: ${name}\ndescription: Does ${name}.\n---\nSteps of ${name}.`;
const zip = (files: Record<string, string>) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([path, text]) => [path, strToU8(text)])));

test.each([
  '---\nname: pdf-forms\ndescription: "Use when: a form"\n---\nSteps',
  '\uFEFF\r\n--- \r\nname: PDF Forms\r\ndescription: Use when: a form\r\n---\r\n\r\nSteps\r\n',
  '---\ndescription: >\n  Use when:\n  a form\nmetadata:\n  version: 1\n---\nSteps',
  '---\nargument-hint: [a] [b]\nallowed-tools: Bash(git: *), Read\ndescription: Use when:\n  a form\n---\nSteps',
  '---\nname:\u00A0pdf-forms\ndescription:\u00A0Use when:\u00A0a form\n---\nSteps',
])('%j is read as the clean one is', (text) => {
  expect(parseManifest(strToU8(text), 'pdf-forms')).toMatchObject({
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
      '.agents/skills/broken/SKILL.md': '---\nname: broken\nNo end',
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
  expect(await tool('load_skill', { name: 'broken' })).toContain('second line of ---');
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

test('skills are listed as Claude Code and pi write them, and one for the user alone is kept from the model', async () => {
  const { tool, model, user, chatId, send } = await startEngine({
    files: {
      '.claude/skills/long/SKILL.md': `---\ndescription: ${'a'.repeat(1068)}\nargument-hint: [a] [b]\n---\nSteps`,
      '.claude/skills/bare/SKILL.md': '# Prunes trees\n\nRun ${CLAUDE_SKILL_DIR}/prune.py',
      '.pi/skills/team/deep/SKILL.md': manifest('deep'),
      '.claude/skills/deploy/SKILL.md':
        '---\ndescription: Ships.\ndisable-model-invocation: true\n---\nShip $ARGUMENTS',
    },
  });
  expect(await tool('load_skill', { name: 'deploy' })).toContain('Only the user can start that');
  expect(await tool('load_skill', { name: 'bare' })).toContain('Run /.skills/bare/prune.py');
  const prompt = model.requests[0].messages[0].content;
  expect(prompt).toMatch(/- bare: Prunes trees\n- long: a{1068}\n- deep: /);
  expect(prompt).not.toContain('deploy');
  await user('start_skill', { chat_id: chatId, name: 'deploy', arguments: 'v2' });
  model.will(say('Yes.'));
  await send('/deploy v2');
  expect(model.bodies.at(-1)).toContain('Ship v2');
});

test('a command file is a slash command with arguments, and runs nothing by itself', async () => {
  const { model, user, chatId, send } = await startEngine({
    files: {
      '.claude/commands/fix_issue.md': '---\nargument-hint: [number]\n---\nFix issue $1 in !`git branch`',
      '.claude/commands/spec/plan.v2.md': 'Plan it.',
      '.claude/commands/审查.md': '审查代码',
    },
  });
  const listed = (await user('list_skills', { chat_id: chatId })).filter(({ origin }) => origin === 'folder');
  expect(listed).toMatchObject([
    { name: 'fix-issue', argumentHint: '[number]' },
    { name: '审查' },
    { name: 'spec:plan.v2', description: 'Plan it.' },
  ]);
  await user('start_skill', { chat_id: chatId, name: 'spec:plan.v2' });
  await user('start_skill', { chat_id: chatId, name: 'fix_issue', arguments: '42' });
  model.will(say('Yes.'));
  await send('/fix_issue 42');
  expect(model.bodies[0]).toMatch(/Plan it[^]*has not been run[^]*Fix issue 42 in/);
  expect(model.requests[0].messages[0].content).not.toContain('fix-issue');
});

test.each([
  ['$ARGUMENTS | $@', 'a "b c" $1 $&', 'a "b c" $1 $& | a "b c" $1 $&'],
  ['$1, $2, $3', 'a "b c"', 'a, b c, $3'],
  ['$0, $1, $ARGUMENTS[1]', "it's b", "it's, b, b"],
  ['${2:-main} ${@:2} costs $1.50 \\$1 $HOME', 'a', 'main  costs $1.50 $1 $HOME'],
  ['---\narguments: [issue, branch]\n---\n$branch for $issue', '7 dev', 'dev for 7'],
])('%j with %j', (text, typed, filled) => {
  expect(fillArguments(parseManifest(strToU8(text), 'x'), typed)).toBe(filled);
});

test.each(['export', 'Undo', 'new'])(
  'a skill named %s is refused, since its command is taken',
  async (name) => {
    const { user, db } = await startEngine();
    const refusal = { code: 'skill_name_reserved' };
    const files = [{ path: 'SKILL.md', bytes: strToU8(manifest(name)) }];
    await expect(user('save_skill', { files })).rejects.toMatchObject(refusal);
    await expect(
      user('import_skills', { bytes: zip({ 'a/SKILL.md': manifest(name) }) }),
    ).rejects.toMatchObject(refusal);
    expect(await db.skills.count()).toBe(0);
  },
);
