import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { losesPermissions } from '@/core/workspace/disk/names';
import { listedItemsOf, statusOf } from '@/core/workspace/draft/items';
import { startChanges } from '../../../support/changes';

type Request = [name: string, input: object];

const shell = (command: string): Request => ['run_command', { command }];
const rename = (path: string, to: string): Request => ['rename_file', { path, new_path: to }];
const remove = (path: string): Request => ['delete_file', { path }];

const REPOSITORY = { 'lib/.git/HEAD': 'ref', 'lib/.git/refs/heads/': '', 'lib/.git/refs/tags/': '' };
const within = (tree: object, prefix: string) =>
  Object.entries(tree).filter(([name]) => name.startsWith(prefix));

describe('a nested repository', () => {
  test.each([
    rename('lib', 'vendor'),
    remove('lib'),
    shell('mv lib vendor'),
    shell('rm -rf lib'),
    shell('mkdir x && mv lib x/'),
    shell('cp -r lib vendor && rm -r lib'),
  ])('keeps its .git through %s %j, and its undo', async (name, input) => {
    const { tool, folder, undo } = await startChanges({ files: { ...REPOSITORY, 'lib/src/a.js': 'a' } });
    const before = folder.tree();
    expect(await tool(name, input)).toMatch(/lib\/\.git[^]*Applied/);
    expect(within(folder.tree(), 'lib/.git')).toEqual(within(before, 'lib/.git'));
    expect([folder.has('lib/src'), folder.has('vendor/.git'), folder.has('x/lib/.git')]).not.toContain(true);
    await undo();
    expect(folder.tree()).toEqual(before);
  });

  test.each(['site', 'site/docs'])('that the user made in the new %s outlives an undo', async (where) => {
    const { write, folder, undo, redo, history } = await startChanges({ mode: 'auto' });
    await write('site/docs/index.html', 'hi');
    const made = folder.write({ [`${where}/.git/refs/`]: '' }).tree();
    expect((await undo()).stayed).toContain(`/project/${where}`);
    expect(folder.snapshot()).toEqual({});
    expect(folder.has(`${where}/.git/refs`)).toBe(true);
    expect(await history()).toEqual(['undone: index.html', `stays: ${where.split('/').at(-1)}/`]);
    await redo();
    expect([folder.tree(), await history()]).toEqual([made, ['standing: index.html']]);
  });

  test.each([
    remove('lib/.git/refs'),
    shell('rmdir lib/.git/refs/tags'),
    shell('mkdir lib/.git/refs/x'),
    shell('rm -rf lib/.git'),
  ])('refuses %s %j', async (name, input) => {
    const { tool, folder } = await startChanges({ files: REPOSITORY });
    const before = folder.tree();
    expect(await tool(name, input)).toContain('nothing inside .git');
    expect(folder.tree()).toEqual(before);
  });
});

describe('a directory that cannot move whole', () => {
  const files = { 'api/app.js': 'a', 'api/.env': 'A=1', 'api/keys/id_rsa': 'k', 'api/uploads/': '' };

  test.each([rename('api', 'server'), shell('mv api server')])(
    'asks first, even in auto: %s',
    async (name, input) => {
      const { card, decide, folder, model, undo, redo } = await startChanges({ files, mode: 'auto' });
      const before = folder.tree();
      const proposal = await card(name, input);
      expect(proposal.flatMap(({ leaves = [] }) => leaves).sort()).toEqual([
        '/project/api/.env',
        '/project/api/keys/id_rsa',
      ]);
      await decide('approve');
      expect(model.results().at(-1)).toContain('api/.env');
      const after = folder.tree();
      expect(after).toMatchObject({ 'api/.env': 'A=1', 'server/app.js': 'a', 'server/uploads/': '' });
      expect([folder.has('api/uploads'), folder.has('api/app.js')]).toEqual([false, false]);
      await undo();
      expect(folder.tree()).toEqual(before);
      await redo();
      expect(folder.tree()).toEqual(after);
    },
  );

  test('says afterwards that it stays, if it holds what no listing shows', async () => {
    const { tool, folder, draft } = await startChanges({ files: { 'api/app.js': 'a', 'api/Why?.md': '?' } });
    expect(await tool(...rename('api', 'server'))).toMatch(/Not removed.*\/project\/api/);
    expect([folder.snapshot(), await draft()]).toEqual([{ 'api/Why?.md': '?', 'server/app.js': 'a' }, []]);
  });
});

test.each([
  [rename('empty', 'full/empty'), ['full/', 'full/empty/', 'full/empty/inner/']],
  [remove('empty'), []],
  [remove('empty/inner'), ['empty/']],
  [shell('rmdir empty/inner'), ['empty/']],
  [shell('rm -r empty'), []],
  [shell('mv empty other'), ['other/', 'other/inner/']],
  [shell('mkdir -p empty/a/b'), ['empty/', 'empty/a/', 'empty/a/b/', 'empty/inner/']],
  [shell('mkdir a && touch a/b && rm a/b'), ['a/', 'empty/', 'empty/inner/']],
])('empty directories are changed and undone: %j', async (request, names) => {
  const { tool, folder, undo } = await startChanges({ files: { 'empty/inner/': '' } });
  await tool(...request);
  expect(Object.keys(folder.tree())).toEqual(names);
  await undo();
  expect(Object.keys(folder.tree())).toEqual(['empty/', 'empty/inner/']);
});

test.each([
  [shell('mv api server'), ['renamed server/app.js', 'renamed server/uploads', 'vacated api']],
  [rename('api', 'server'), ['renamed server', 'renamed server/app.js', 'renamed server/uploads']],
  [shell('mv api/app.js . && rm -r api'), ['deleted api', 'deleted api/uploads', 'renamed app.js']],
])('the card of %j calls deleted only what is lost', async (request, lines) => {
  const { card } = await startChanges({ files: { 'api/app.js': 'a', 'api/uploads/': '' } });
  const items = listedItemsOf(await card(...request));
  expect(
    items.map((item) => `${statusOf(item)} ${item.change.path.replace('/project/', '')}`).sort(),
  ).toEqual(lines);
});

test('a directory that was drafted, deleted and needed again stays in view once it is applied', async () => {
  const { sh, write, tool, applyAll, draft } = await startChanges({ mode: 'review' });
  await sh('mkdir d');
  await sh('rmdir d');
  await write('d/a.txt', 'kept');
  await applyAll();
  expect([await draft(), await tool('read_file', { path: 'd/a.txt' })]).toEqual([
    [],
    expect.stringContaining('kept'),
  ]);
});

describe('permissions', () => {
  async function withModes(mode: 'ask' | 'review' = 'ask') {
    const engine = await startChanges({ files: { 'bin/run': 'go\n', 'bin/notes.md': 'n\n' }, mode });
    fs.chmodSync(engine.folder.path('bin/run'), 0o755);
    fs.chmodSync(engine.folder.path('bin/notes.md'), 0o644);
    return engine;
  }

  test.each([
    [[rename('bin', 'tools')], 'ask'],
    [[shell('mv bin tools')], 'ask'],
    [[shell('mkdir tools && mv bin/* tools/')], 'ask'],
    [[shell('mv bin x && mv x tools && echo more >> tools/run')], 'ask'],
    [[rename('bin', 'x'), rename('x', 'tools'), shell('echo more >> tools/run')], 'review'],
  ] as const)('are kept by %j in %s mode, and by undo and redo', async (requests, mode) => {
    const { tool, folder, undo, redo, applyAll, messages } = await withModes(mode);
    const modesIn = (directory: string) =>
      ['run', 'notes.md'].map((name) => folder.mode(`${directory}/${name}`));
    for (const request of requests) await tool(...request);
    if (mode === 'review') await applyAll();
    expect(modesIn('tools')).toEqual(['755', '644']);
    const since = (await messages())[0]?.createdAt;
    await undo({ since });
    expect(modesIn('bin')).toEqual(['755', '644']);
    await redo({ since });
    expect(modesIn('tools')).toEqual(['755', '644']);
  });

  test.each([
    rename('bin/run', 'bin/run.sh'),
    shell('mv bin/run bin/run.py'),
    shell('mv bin/run x && mv x run.SH'),
  ])('that the browser cannot keep are told on the card and to the model: %s %j', async (name, input) => {
    const { card, decide, model } = await withModes();
    const [item, ...others] = listedItemsOf(await card(name, input));
    expect([losesPermissions(item?.movedFrom?.path ?? '', item?.change.path ?? ''), others]).toEqual([
      true,
      [],
    ]);
    expect(item?.movedFrom?.path).toBe('/project/bin/run');
    await decide('approve');
    expect(model.results().at(-1)).toContain('cannot keep the permissions');
  });
});

describe.each(['auto', 'review'] as const)('in %s mode', (mode) => {
  const [asFile, asDirectory] = [{ config: 'x\n' }, { 'config/': '', 'config/main.toml': 'y\n' }];
  test.each([
    [asFile, ['rm config && mkdir config && echo y > config/main.toml'], asDirectory],
    [asFile, ['rm config', 'mkdir config', 'echo y > config/main.toml'], asDirectory],
    [
      asFile,
      ['mv config c && mkdir config && mv c config/main.toml'],
      { ...asDirectory, 'config/main.toml': 'x\n' },
    ],
    [asDirectory, ['rm -r config && echo x > config'], asFile],
    [asDirectory, ['rm -r config', 'echo x > config'], asFile],
    [asDirectory, ['mv config/main.toml c', 'rmdir config', 'mv c config'], { config: 'y\n' }],
  ])('a file and a directory take each other’s place, and back: %j %j', async (files, commands, after) => {
    const { sh, folder, undo, redo, applyAll, messages, draft } = await startChanges({ files, mode });
    for (const command of commands) await sh(command);
    if (mode === 'review') await applyAll();
    expect(folder.tree()).toEqual(after);
    const since = (await messages())[0]?.createdAt;
    await undo({ since });
    expect(folder.tree()).toEqual(files);
    await redo({ since });
    expect([folder.tree(), await draft()]).toEqual([after, []]);
  });
});

describe('what could only fail is refused before anything is written', () => {
  test.each([
    'x'.repeat(256),
    'x'.repeat(250),
    `${'长'.repeat(86)}/a.txt`,
    'new/Why?.md',
    'new/aux.js',
    'a.crswap',
  ])('the name %s', async (name) => {
    const { sh, write, tool, folder, db } = await startChanges({ files: { 'a.txt': 'a' } });
    const answers = [await write(name, 'x'), await tool(...rename('a.txt', name))];
    answers.push(await sh(`echo b > b.txt; mkdir -p new; mkdir -p $(dirname '${name}'); echo x > '${name}'`));
    for (const answer of answers) expect(answer).toMatch(/too long|does not let/);
    expect([folder.tree(), await db.changeSets.count()]).toEqual([{ 'a.txt': 'a' }, 0]);
  });

  test.each(['link.txt', 'linked/new.txt', 'dangling'])('a write through the link %s', async (name) => {
    const { sh, folder, draft, history } = await startChanges({ files: { 'a.txt': 'a', 'real/': '' } });
    const links = { 'link.txt': 'a.txt', linked: 'real', dangling: 'nowhere' };
    for (const [link, target] of Object.entries(links)) fs.symlinkSync(target, folder.path(link));
    const before = folder.tree();
    const answer = await sh(
      `echo b > a.txt; mkdir -p linked z; echo z > z/z.txt; echo x > ${name}`.replace(
        name.includes('/') ? '' : 'linked ',
        '',
      ),
    );
    expect(answer).toMatch(/symbolic link.*Nothing was written/);
    expect([folder.tree(), await draft(), await history()]).toEqual([before, [], []]);
  });

  test.each([remove('node_modules'), rename('node_modules', 'old')])(
    '%s of too many files, without a look at them all',
    async (name, input) => {
      const paths = Array.from({ length: 3000 }, (_, n) => `node_modules/p${n % 30}/f${n}.js`);
      const { tool, runtime } = await startChanges({
        files: Object.fromEntries(paths.map((path) => [path, ''])),
      });
      const { openDisk } = runtime;
      const looks: string[] = [];
      runtime.openDisk = (folder) =>
        new Proxy(openDisk(folder), {
          get: (disk, method) => (looks.push(String(method)), Reflect.get(disk, method)),
        });
      expect(await tool(name, input)).toContain('over the limit');
      expect(looks.length).toBeLessThan(40);
    },
  );
});

describe.each([
  ['NFD', 'NFC'],
  ['NFC', 'NFD'],
])('a name that is stored as %s and asked for as %s', (stored, asked) => {
  const [onDisk, typed] = [stored, asked].map((form) => 'résumé/café.md'.normalize(form)) as [string, string];
  test.each([
    [['write_file', { path: typed, content: 'new\n' }], { [onDisk]: 'new\n' }],
    [['patch_file', { path: typed, old_text: 'old', new_text: 'new' }], { [onDisk]: 'new\n' }],
    [shell(`echo new >> ${typed}`), { [onDisk]: 'old\nnew\n' }],
    [shell(`mv ${typed} b.md`), { 'b.md': 'old\n' }],
    [rename(typed, 'b.md'), { 'b.md': 'old\n' }],
    [remove(typed), {}],
  ] as [Request, object][])('is the same file for %j', async (request, after) => {
    const { tool, folder, undo } = await startChanges({ files: { [onDisk]: 'old\n' } });
    const before = folder.tree();
    expect(await tool('read_file', { path: typed })).toContain('old');
    await tool(...request);
    expect(folder.snapshot()).toEqual(after);
    await undo();
    expect(folder.tree()).toEqual(before);
  });

  test('is found by a search and a listing, and guarded as one file', async () => {
    const { tool, write, folder } = await startChanges({ files: { [onDisk]: 'old\n' } });
    expect(await tool('search_files', { pattern: 'old', path: typed })).toContain('old');
    expect(
      (await tool('list_directory', { glob: `**/${'café.md'.normalize(asked)}` })).normalize(),
    ).toContain('café.md');
    await tool('read_file', { path: typed });
    folder.write({ [onDisk]: 'mine' });
    expect(await write(onDisk, 'x')).toContain('changed since you read it');
    fs.rmSync(folder.path(onDisk));
    expect(await write(typed, 'x')).toContain('deleted since you read it');
    await tool('read_file', { path: typed });
    expect(await write(typed, 'x')).toContain('Applied');
  });
});
