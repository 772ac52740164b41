import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { strToU8, unzipSync, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { startEngine } from '../../../support/engine';
import { gitIn } from '../../../support/git';
import { githubToken, noise, PLACEHOLDER } from '../../../support/tokens';

const TOKEN = githubToken();
const CONFIG = `KEY = "${TOKEN}"\nDEBUG = True\n`;
/** No rule would find it, so only its file's name keeps it in. */
const ENV = 'PASSWORD=plum-orchard\n';

async function start(files = {}) {
  const engine = await startEngine({ files: { 'config.py': CONFIG, ...files }, mode: 'auto' });
  const read = (path: string) => engine.tool('read_file', { path });
  return {
    ...engine,
    read,
    sh: (command: string) => engine.tool('run_command', { command }),
    native: (command: string) =>
      execFileSync('sh', ['-c', command], { cwd: engine.folder.root, encoding: 'utf8' }),
    placeholderIn: async (path: string) => PLACEHOLDER.exec(await read(path))?.[0] ?? 'none',
  };
}

test('a token reaches the model as a placeholder, and is put back when that is written', async () => {
  const other = githubToken('other');
  const { tool, read, folder, placeholderIn } = await start({ 'b.txt': other });
  const [first, second] = [await placeholderIn('config.py'), await placeholderIn('b.txt')];
  expect(await read('config.py')).toBe(`KEY = "${first}"\nDEBUG = True`);
  await tool('write_file', { path: 'config.py', content: `A = "${second}"\nKEY = "${first}"\n` });
  await tool('patch_file', { path: 'config.py', old_text: `KEY = "${first}"`, new_text: `B = "${first}"` });
  expect(folder.read('config.py')).toBe(`A = "${other}"\nB = "${TOKEN}"\n`);
});

test.each(['[key]', '<redacted>', 'HIDDEN_SECRET_0123456789ab', 'HIDDEN_SECRET_01'])(
  '%s is not written over a token',
  async (standIn) => {
    const { tool, folder } = await start();
    expect(await tool('write_file', { path: 'config.py', content: `KEY = "${standIn}"\n` })).toContain(
      'cannot be put back',
    );
    expect(folder.read('config.py')).toBe(CONFIG);
    await tool('write_file', { path: 'config.py', content: 'KEY = os.environ[key]\n' });
    expect(folder.read('config.py')).toBe('KEY = os.environ[key]\n');
  },
);

test('commands see only the placeholder, however they encode it, and their edits keep the token', async () => {
  const { sh, folder, placeholderIn } = await start({ 'node_modules/p/index.js': TOKEN });
  const covered = CONFIG.replace(TOKEN, await placeholderIn('config.py'));
  expect(Buffer.from(await sh('base64 config.py'), 'base64').toString()).toBe(covered);
  expect(await sh('stat -c %s config.py')).toContain(String(covered.length));
  const script = `console.log(require('fs').readFileSync('config.py', 'hex'))`;
  expect(await sh(`node -e "${script}"`)).toContain(Buffer.from(covered).toString('hex'));
  await sh('sed -i s/True/False/ config.py && cp config.py copy.py');
  expect([folder.read('config.py'), folder.read('copy.py')]).toEqual(
    Array(2).fill(CONFIG.replace('True', 'False')),
  );

  expect(await sh('wc -c < node_modules/p/index.js')).toContain(String(TOKEN.length));
  expect(await sh('cp config.py node_modules/p/c.py')).toContain('among installed packages');
  expect(folder.has('node_modules/p/c.py')).toBe(false);
});

test('a token that was found by its name stays covered where it has none', async () => {
  const value = noise('value', 24);
  const { sh, read, folder } = await start({ 'main.tf': `api_token = "${value}"\n` });
  await sh(`cut -d '"' -f 2 main.tf > bare.txt`);
  expect(folder.read('bare.txt')).toBe(`${value}\n`);
  expect(await sh('rev bare.txt')).toContain('TERCES_NEDDIH');
  expect(await read('bare.txt')).toMatch(PLACEHOLDER);
});

test.each([
  ['UTF-16LE', Buffer.from(`\uFEFF好 ${CONFIG}`, 'utf16le')],
  ['UTF-16BE', Buffer.from(`\uFEFF好 ${CONFIG}`, 'utf16le').swap16()],
  ['UTF-16 with no mark', Buffer.from(CONFIG, 'utf16le')],
  ['Windows-1252', Buffer.from(`caf\xe9 ${CONFIG}`, 'latin1')],
  ['text that starts as zlib does', Buffer.from(`x^2 + 1\n${CONFIG}`)],
  ['binary', Buffer.from(`\0\xff\x01 ${TOKEN}\0\x80`, 'latin1')],
])('a file in %s is covered, and copied byte for byte', async (_, bytes) => {
  const { sh, folder } = await start({ data: bytes });
  const seen = Buffer.from(await sh('base64 data'), 'base64')
    .toString('latin1')
    .replaceAll('\0', '');
  expect(seen).toMatch(PLACEHOLDER);
  expect(seen).not.toContain(TOKEN);
  expect(seen).not.toContain('archive');
  await sh('cp data copy');
  expect(folder.bytes('copy')).toEqual(bytes);
});

test('a search can neither show a token nor guess at it, and hidden files are counted', async () => {
  const { tool } = await start({ '.env': ENV, 'app/prod.env': ENV, '.env.sample': 'PASSWORD=' });
  expect(await tool('search_files', { pattern: 'KEY' })).toMatch(PLACEHOLDER);
  expect(await tool('search_files', { pattern: TOKEN.slice(0, 6) })).toMatch(
    /No matches.]\n\[Hidden as possible secrets: 2/,
  );
  expect(await tool('list_directory', {})).toMatch(
    /^.env.sample\napp\/\nconfig.py\n\[Hidden as possible secrets: 1/,
  );
  expect(await tool('list_directory', { glob: '*.env' })).toMatch(/^\[Hidden as possible secrets: 2/);
});

const ARCHIVES = [
  ['backup.zip', 'python3 -m zipfile -c backup.zip .env config.py', 'unzip -q backup.zip -d /tmp/y'],
  ['photo.png', 'python3 -m zipfile -c photo.png .env config.py', 'unzip -q photo.png -d /tmp/y'],
  ['backup.tar', 'tar cf backup.tar ./.env ./config.py', 'tar xf backup.tar -C /tmp/y'],
  ['backup.tgz', 'tar czf backup.tgz .env config.py', 'tar xzf backup.tgz -C /tmp/y'],
  [
    'outer.zip',
    'tar czf in .env config.py && python3 -m zipfile -c outer.zip in',
    'unzip -p outer.zip in > /tmp/in && tar xzf /tmp/in -C /tmp/y',
  ],
];

test.each(ARCHIVES)('%s is unpacked without its secrets, and moved with them', async (name, pack, unpack) => {
  const { sh, tool, native, folder } = await start({ '.env': ENV });
  native(pack);
  const bytes = folder.bytes(name);
  expect(await sh(`mkdir /tmp/y; ${unpack}; ls -A /tmp/y; rev /tmp/y/config.py`)).toMatch(
    /^config.py\n"\w+_TERCES_NEDDIH/,
  );
  await sh(`cp ${name} copy && mv ${name} /tmp/away`);
  await sh('mv /tmp/away back');
  await tool('rename_file', { path: 'copy', new_path: 'renamed' });
  expect([folder.bytes('back'), folder.bytes('renamed')]).toEqual([bytes, bytes]);
});

test('an archive that the agent packs has the tokens, and one with hidden members is not rewritten', async () => {
  const backup = zipSync({ '.env': strToU8(ENV) });
  const { sh, folder, native } = await start({ 'backup.zip': backup });
  await sh('zip new.zip config.py; tar czf new.tgz config.py');
  expect(Buffer.from(unzipSync(folder.bytes('new.zip'))['config.py']).toString()).toBe(CONFIG);
  expect(native('tar xzOf new.tgz')).toBe(CONFIG);
  expect(await sh('zip backup.zip config.py')).toContain('has hidden content');
  expect(folder.bytes('backup.zip')).toEqual(Buffer.from(backup));
});

test('what cannot be checked is withheld until the user allows it', async () => {
  const { sh, native, folder, user } = await start({ '.env': ENV });
  native('python3 -m tarfile -c backup.tar.xz .env');
  expect(await sh('cat backup.tar.xz; cp backup.tar.xz copy')).toContain('cannot check this file');
  expect(folder.bytes('copy')).toEqual(folder.bytes('backup.tar.xz'));
  await user('allow_file', { folder_id: 'project', path: 'copy' });
  expect(Buffer.from(await sh('base64 copy'), 'base64')).toEqual(folder.bytes('copy'));
});

test('git shows no secret, keeps its objects to itself, and commits the true bytes', async () => {
  const { sh, tool, folder } = await start({ '.env': ENV });
  const git = gitIn(folder);
  git('init', '-b', 'main');
  git('config', 'user.name', 'Test User');
  git('config', 'user.email', 'test@example.com');
  git('add', '-A');
  git('commit', '-m', 'First');
  const object = git('rev-parse', 'HEAD:.env').trim().replace(/^../, '.git/objects/$&/');
  expect(await sh(`base64 ${object}`)).not.toContain(folder.bytes(object).toString('base64').slice(0, 20));
  expect(await tool('read_file', { path: object })).toContain('is hidden');
  fs.copyFileSync(folder.path(object), folder.path('loose'));
  git('bundle', 'create', 'all.bundle', 'main');
  expect((await sh('cat loose all.bundle')).match(/cannot check/g)).toHaveLength(2);

  await sh('rm loose all.bundle; sed -i s/True/False/ config.py');
  for (const command of ['git diff', 'git show', 'git log -p', 'git show HEAD:config.py']) {
    const shown = Buffer.from(await sh(`${command} | base64`), 'base64').toString();
    expect(shown).toMatch(PLACEHOLDER);
    expect(shown).not.toMatch(/ghp_|plum/);
  }
  folder.write({ 'prod.env': ENV });
  expect(await sh('git status --porcelain 2>/dev/null')).toBe(' M config.py');
  expect(await sh('git status')).toContain('Hidden as possible secrets: 2');
  await sh('git commit -am Second');
  expect(git('show', 'HEAD:config.py')).toBe(CONFIG.replace('True', 'False'));
});

test('the user can allow one file, and hide it again', async () => {
  const { user, tool, read, folder } = await start({ '.env': `PORT=1\nT=${TOKEN}\n`, 'app/.env': ENV });
  const file = { folder_id: 'project', path: '.env' };
  expect(await tool('use_tool', { name: 'allow_file', input: file })).toContain('no tool named');
  await user('allow_file', file);
  expect(await read('.env')).toMatch(/^PORT=1\nT=HIDDEN_SECRET_/);
  expect(await read('app/.env')).toContain('is hidden');
  await tool('patch_file', { path: '.env', old_text: 'PORT=1', new_text: 'PORT=2' });
  expect(folder.read('.env')).toBe(`PORT=2\nT=${TOKEN}\n`);
  await user('hide_file', file);
  expect(await read('.env')).toContain('is hidden');
  await expect(user('allow_file', { ...file, path: '.git/config' })).rejects.toMatchObject({
    code: 'never_allowed',
  });
  await expect(user('allow_file', { ...file, path: 'app' })).rejects.toMatchObject({ code: 'not_one_file' });
});

test('a file with a token that the model wrote itself can be edited and moved', async () => {
  const { tool, folder } = await start();
  const own = githubToken('own');
  await tool('write_file', { path: 'a.txt', content: `${own}\n1\n` });
  await tool('patch_file', { path: 'a.txt', old_text: '\n1', new_text: '\n2' });
  await tool('read_file', { path: 'a.txt' });
  await tool('rename_file', { path: 'a.txt', new_path: 'b.txt' });
  await tool('patch_file', { path: 'b.txt', old_text: '\n2', new_text: '\n3' });
  expect(folder.read('b.txt')).toBe(`${own}\n3\n`);
});
