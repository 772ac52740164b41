import { expect, test } from 'vitest';
import { startEngine } from '../../support/engine';

const FRUIT = 'apple\nbanana\ncherry\ndate\nelder\nfig\ngrape\nhazel\nimbe\njujube\nkiwi\n';

test('read_file numbers its lines on request, from the offset', async () => {
  const { tool } = await startEngine({ files: { 'f.txt': FRUIT } });
  expect(await tool('read_file', { path: 'f.txt', offset: 10, line_numbers: true })).toBe(
    '10\tjujube\n11\tkiwi',
  );
});

test('search_files gives context as ripgrep does, with no line twice, or only the names', async () => {
  const { tool } = await startEngine({
    files: { 'a.txt': FRUIT, 'b.txt': 'kiwi\r\nlime\r\n', 'c.txt': 'x' },
  });
  expect((await tool('search_files', { pattern: 'apple|cherry|date|kiwi', context: 1 })).split('\n')).toEqual(
    [
      'a.txt',
      '1: apple',
      '2- banana',
      '3: cherry',
      '4: date',
      '5- elder',
      '--',
      '10- jujube',
      '11: kiwi',
      '',
      'b.txt',
      '1: kiwi',
      '2- lime',
    ],
  );
  expect(await tool('search_files', { pattern: 'e', files_only: true })).toBe('a.txt\nb.txt');
});

test('brackets that are part of a name are no pattern', async () => {
  const names = [
    'app/(shop)/a.tsx',
    'app/shop/b.tsx',
    'app/[[...rest]]/c.tsx',
    'app/[id]/d.ts',
    'app/i/e.ts',
    'app/(.)pic/[...all].ts',
  ];
  const { tool } = await startEngine({ files: Object.fromEntries(names.map((name) => [name, 'x'])) });
  for (const [glob, ...found] of [
    ['app/(shop)/**', names[0]],
    ['app/[[...rest]]/*.tsx', names[2]],
    ['**/[id]/*.[jt]s', names[3]],
    ['app/(.)*/[...all].*', names[5]],
    ['app/@(shop|i)/*.{ts,tsx}', names[4], names[1]],
  ])
    expect(await tool('list_directory', { glob })).toBe(found.join('\n'));
});

test('patch_file makes several edits, all or none, and shows the lines that they leave', async () => {
  const { tool, folder } = await startEngine({ files: { 'f.txt': FRUIT } });
  const edits = [
    { old_text: 'apple', new_text: 'apricot\navocado' },
    { old_text: 'kiwi', new_text: 'kumquat', replace_all: null },
  ];
  const misses = [
    { old_text: 'chery', new_text: '' },
    { old_text: 'e\n', new_text: '' },
  ];
  expect(await tool('patch_file', { path: 'f.txt', edits: [...edits, ...misses] })).toMatch(
    /None of the 4 edits was made[^]*Edit 3: old_text was not found[^]*Edit 4: old_text matches 4 places/,
  );
  expect(folder.read('f.txt')).toBe(FRUIT);
  // With the slips that models make: every field filled in, and a list sent as text.
  expect(
    await tool('patch_file', { path: 'f.txt', old_text: '', new_text: '', edits: JSON.stringify(edits) }),
  ).toBe(
    'Edited f.txt in 2 places.\n1\tapricot\n2\tavocado\n3\tbanana\n4\tcherry\n…\n10\timbe\n11\tjujube\n12\tkumquat\nApplied to the disk.',
  );
  for (const half of [{}, { old_text: 'fig' }, { old_text: '', new_text: 'x' }, { edits: [] }])
    expect(await tool('patch_file', { path: 'f.txt', ...half })).toContain('Give old_text');
});

test('task_manager sets a whole plan, and updates it without losing a step’s id or substeps', async () => {
  const { tool, db } = await startEngine();
  const set = (...steps: object[]) => tool('task_manager', { action: 'set', steps });
  expect(await set({ title: 'Read', status: 'in_progress' }, { title: 'Fix' }, { title: 'Polish' })).toBe(
    '[in_progress] Read\n[todo] Fix\n[todo] Polish',
  );
  await tool('task_manager', { action: 'create', title: 'Parser', parent_id: 'Fix' });
  expect(await set({ title: 'Read', status: 'done' }, { title: 'Add a test' }, { title: 'Fix' })).toBe(
    '[done] Read\n[todo] Add a test\n[todo] Fix\n  [todo] Parser',
  );
  const tasks = await db.tasks.toArray();
  expect(tasks).toHaveLength(5);
  expect(tasks.filter(({ deletedAt }) => deletedAt)).toMatchObject([{ title: 'Polish' }]);
});

test('use_tool carries its arguments as JSON text', async () => {
  const { tool } = await startEngine({ files: { 'f.txt': FRUIT } });
  expect(await tool('use_tool', { name: 'file_info', input: '{"path": "f.txt"}' })).toContain('Lines: 11');
});
