import { execFileSync } from 'node:child_process';
import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { draftOf } from '@/core/workspace/draft/drafts';
import { startEngine } from '../../support/engine';
import type { Files } from '../../support/folder';
import { call, say } from '../../support/model-server';

async function shell(files: Files = {}, mode: 'auto' | 'review' | 'read-only' = 'auto') {
  const engine = await startEngine({ files, mode });
  /** Only what it printed. Its writes stay in the draft. */
  const sh = async (command: string) => (await engine.user('run_command', { command })).output;
  return { ...engine, sh, run: (command: string) => engine.tool('run_command', { command }) };
}

test('writes wait as one change set, and a rejection takes all of them back', async () => {
  const { model, send, decide, folder, db, chatId } = await startEngine({
    files: { 'a.txt': 'one\n', 'b.txt': 'one\n' },
  });
  model.will(call('run_command', { command: "sed -i 's/one/two/' *.txt && mv b.txt c.txt" }), say('Fine.'));
  expect(await send()).toEqual({ status: 'waiting' });
  expect(await draftOf(db, chatId)).toMatchObject([
    { path: '/project/a.txt' },
    { after: null },
    { renamedFrom: '/project/b.txt' },
  ]);
  await decide('reject');
  expect(await draftOf(db, chatId)).toEqual([]);
  expect(folder.snapshot()).toEqual({ 'a.txt': 'one\n', 'b.txt': 'one\n' });
});

test('output keeps its order, and pipes, redirections and exit codes work as in bash', async () => {
  const { sh, run } = await shell({ 'a.txt': 'b\n你好\na\n' });
  const script = [
    'echo 1; echo 2 >&2; echo 3 2>/dev/null; echo hidden >/dev/null',
    'for i in 4 5; do echo $i; done',
    'for i in 7 6; do echo $i; done | sort',
    'f() { echo 8; }; x=$(f); echo $x; f > /tmp/f; cat /tmp/f',
    'false | true; echo ${PIPESTATUS[0]}; grep 你 a.txt; ls nowhere 2>&1 | wc -l',
    'bash -c "echo inner" | tr a-z A-Z; cat <<END\n  kept\nEND',
  ].join('\n');
  expect(await sh(script)).toBe('1\n2\n3\n4\n5\n6\n7\n8\n8\n1\n你好\n1\nINNER\n  kept\n');
  expect(await run('echo bye; exit 3')).toBe('bye\n[Exit code 3]');
});

test('sed keeps line ends and a BOM, and does not damage other encodings', async () => {
  const legacy = Buffer.from('n=1\n\xC4\xE3\xBA\xC3\n', 'latin1');
  const { run, folder } = await shell({ 'crlf.txt': '\uFEFFa\r\nn=1\r\n你', 'gbk.txt': legacy });
  await run("sed -i 's/n=1/n=2/' crlf.txt");
  expect(folder.read('crlf.txt')).toBe('\uFEFFa\r\nn=2\r\n你');
  await run("sed -i 's/n=1/n=2/' gbk.txt");
  expect(folder.bytes('gbk.txt')).toEqual(Buffer.from('n=2\n\xC4\xE3\xBA\xC3\n', 'latin1'));
});

test('secrets, .git and other folders are out of reach', async () => {
  const { sh, addFolder, db, chatId } = await shell({
    '.env': 'KEY=hunter2',
    'a.txt': 'x',
    '.git/HEAD': 'ref',
  });
  await addFolder('other', { 'b.txt': 'hunter2' });
  const output = await sh(
    'cat .env .ENV ../other/b.txt; grep -r KEY .; rg -u KEY; cp .env x; echo y > .env; echo y > .git/HEAD',
  );
  expect(output).toContain('may hold secrets');
  expect(output).not.toContain('hunter2');
  expect(await sh('ls -A; ls /')).toBe('.git\na.txt\nproject\ntmp\n');
  expect(await draftOf(db, chatId)).toEqual([]);
});

test('in read-only mode a command runs, and only its writes fail', async () => {
  const { run, folder } = await shell({ 'a.txt': 'x\n' }, 'read-only');
  expect(await run('cp a.txt /tmp/b; cat /tmp/b; rm a.txt')).toMatch(/^x\n.*read-only mode/);
  expect(folder.has('a.txt')).toBe(true);
});

test('scratch files last to the next command, and never reach the draft as a directory does', async () => {
  const { sh, db, chatId } = await shell();
  await sh('mkdir out; echo kept > /tmp/note');
  expect(await sh('cd out && cat /tmp/note')).toBe('kept\n');
  expect(await draftOf(db, chatId)).toMatchObject([{ path: '/project/out', after: 'directory' }]);
});

test('a missing command names those that exist', async () => {
  const { sh } = await shell();
  expect(await sh('deno test')).toMatch(/deno: command not found\n`node file.ts`.*awk .*sqlite3/);
});

test('output and change sets are bounded, and a time-out keeps nothing', async () => {
  const { run, tool, folder } = await shell();
  const long = await run('seq 1 50000');
  expect(long).toMatch(/^1\n2\n[^]*characters left out[^]*\n50000$/);
  expect(long.length).toBeLessThan(30_000);
  expect(
    await run("node -e \"for (let i = 0; i < 2001; i++) require('fs').writeFileSync('f' + i, '')\""),
  ).toContain('can write 2000 files');
  expect(await tool('run_command', { command: 'echo x > a.txt; sleep 30', timeout: 0.3 })).toContain(
    'ended after 0.3 s',
  );
  expect(folder.snapshot()).toEqual({});
});

test('a command that touches three files of 10,000 reads only those', async () => {
  const files = Object.fromEntries(
    Array.from({ length: 10_000 }, (_, n) => [`d${n % 20}/f${n}.txt`, `${n}\n`]),
  );
  const { sh, runtime } = await shell(files);
  const { openDisk } = runtime;
  const touched = new Set<string>();
  runtime.openDisk = (folder) => {
    const disk = openDisk(folder);
    const noting =
      <T>(call: (path: string) => T) =>
      (path: string) => (touched.add(path), call(path));
    return {
      ...disk,
      read: noting((path) => disk.read(path)),
      open: noting((path) => disk.open(path)),
    };
  };
  expect(await sh('cat d1/f1.txt d2/f2.txt; sed -i s/3/x/ d3/f3.txt')).toBe('1\n2\n');
  expect([...touched]).toEqual(['/project/d1/f1.txt', '/project/d2/f2.txt', '/project/d3/f3.txt']);
});

test('rg honours .gitignore and sees what the command has written', async () => {
  const { sh } = await shell({
    '.gitignore': 'out\n',
    'out/a.ts': 'hit',
    'src/a.ts': 'a\nHit\nb\n',
    'b.md': 'hit\n',
  });
  expect(await sh('echo hit > new.md; rg -l hit')).toBe('b.md\nnew.md\n');
  expect(await sh('rg -in -A1 -t ts hit')).toBe('src/a.ts:2:Hit\nsrc/a.ts-3-b\n');
  expect(await sh("rg --files -g '!*.md' src; echo a1b2 | rg -o '\\d'; rg nothing || echo none")).toBe(
    'src/a.ts\n1\n2\nnone\n',
  );
});

test('grep -r and rg rule out no file that matches, whatever its bytes', async () => {
  const { sh, folder } = await shell({
    'a/one.txt': 'hit\nmiss\n',
    'a/two.txt': 'miss\n',
    'crlf.txt': 'the hit\r\n',
    'binary.bin': 'x\0hit',
    'latin1.txt': new Uint8Array([0xe9, ...Buffer.from(' hit\n')]),
    'utf16.txt': new Uint8Array([0xff, 0xfe, ...Buffer.from('hit!')]),
    'long-s.txt': 'diſh\n',
    'node_modules/p/index.js': 'hit\n',
    '.gitignore': 'node_modules\n',
  });
  const searches = [
    'echo hit > fresh.txt',
    'grep -rl hit .',
    "grep -rl $'hit\\r' .",
    'grep -rli dish .',
    'grep -rc hit a',
    'grep -rL hit .',
    'grep -rvl hit a',
    "grep -rlE 'h(i|o)t$|miss' --exclude-dir=node_modules --include='*.txt' a crlf.txt",
    "rg -n 'hit$' a; rg -c hit a; rg --files-without-match hit a; rg -ul hit node_modules",
  ]
    .map((search) => `{ ${search}; } | sort`)
    .join('\n');
  const here = await sh(searches);
  const env = { ...process.env, LC_ALL: 'C.UTF-8' };
  expect(here).toBe(execFileSync('bash', ['-c', searches], { cwd: folder.root, env, encoding: 'utf8' }));
});

test('a process sees what the same command has changed, in installed packages too', async () => {
  const { sh } = await shell({
    'node_modules/p/index.mjs': 'export default 1;',
    'main.mjs': `import fs from 'node:fs';
      import { execSync } from 'node:child_process';
      import p from './node_modules/p/index.mjs';
      const look = () => ['new.txt', '/tmp/new.txt', 'node_modules/p/new.txt'].map((path) => +fs.existsSync(path)).join('');
      const seen = [look()];
      for (const path of process.argv.slice(2)) seen.push((execSync('touch ' + path), look()));
      console.log(p, ...seen);`,
  });
  const script = 'node main.mjs; sed -i s/1/2/ node_modules/p/index.mjs; node main.mjs';
  expect(await sh(script)).toBe('1 000\n2 000\n');
  expect(await sh('node main.mjs new.txt /tmp/new.txt node_modules/p/new.txt')).toBe('2 000 100 110 111\n');
});

test('archives agree with real tar, and cannot unpack outside their target', async () => {
  const long = `src/${'n'.repeat(120)}/数据.bin`;
  const bytes = new Uint8Array([0, 255, 128]);
  const { run, sh, folder } = await shell({
    [long]: bytes,
    'src/a.txt': 'a',
    'bad.zip': zipSync({ '../up.txt': bytes }),
  });
  execFileSync('tar', ['czf', 'real.tgz', 'src'], { cwd: folder.root });
  await run(
    'tar czf ours.tgz src && mkdir x && tar -xf real.tgz -C x && zip -qr z.zip src && unzip -q z.zip -d y',
  );
  expect(execFileSync('tar', ['xzOf', folder.path('ours.tgz'), long])).toEqual(Buffer.from(bytes));
  expect([folder.bytes(`x/${long}`), folder.bytes(`y/${long}`)]).toEqual([
    Buffer.from(bytes),
    Buffer.from(bytes),
  ]);
  expect(await sh('unzip bad.zip -d y')).toContain('would land outside');
  expect(await sh('echo 你好 | gzip | gunzip')).toBe('你好\n');
});

test('patch applies all of a diff or none, also to CRLF files', async () => {
  const diff =
    '--- a/a.txt\n+++ b/a.txt\n@@ -1,2 +1,2 @@\n one\n-two\n+二\n--- /dev/null\n+++ b/new.txt\n@@ -0,0 +1 @@\n+new\n';
  const { run, folder } = await shell({ 'a.txt': 'one\r\ntwo\r\n', 'p.diff': diff });
  await run('patch -p1 < p.diff');
  expect(folder.snapshot()).toMatchObject({ 'a.txt': 'one\r\n二\r\n', 'new.txt': 'new\n' });
  expect(await run('git apply p.diff')).toContain('does not match');
});

test('node runs TypeScript with packages, files and tests', async () => {
  const { sh, run, folder } = await shell({
    'node_modules/twice/package.json': '{"exports":{".":{"import":"./lib/index.mjs"}}}',
    'node_modules/twice/lib/index.mjs': 'export default (n) => n * 2;',
    'src/sum.ts':
      "import twice from 'twice';\nexport const sum = (a: number, b: number): number => twice(a + b) / 2;",
    'src/sum.test.ts': `import { describe, it } from 'node:test';
import assert from 'node:assert/strict';
import { sum } from './sum.js';
describe('sum', () => {
  it('adds', async () => assert.equal(sum(1, 2), 3));
  it('fails', () => assert.deepEqual([sum(1, 1)], [3]));
});`,
    'data/deep/n.json': '[1, 2]',
    'main.mjs': `import fs from 'node:fs';
import path from 'node:path';
console.log('once');
const numbers = JSON.parse(await fs.promises.readFile(path.join(import.meta.dirname, 'data/deep/n.json'), 'utf8'));
setTimeout(() => { fs.appendFileSync('log.txt', 'x'); console.log(new Set(numbers), process.argv[2]); }, 1);`,
  });
  expect(await run('node --test')).toMatch(
    /✔ adds.*\n {2}✖ fails[^]*pass 1\nℹ fail 1[^]*sum.test.ts:6[^]*Exit code 1/,
  );
  expect(await run('node main.mjs arg')).toMatch(/^once\nSet\(2\) { 1, 2 } arg\n/);
  expect(folder.read('log.txt')).toBe('x');
  expect(
    await sh(
      'node -p "1 + 1" | cat; node -e "process.exit(4)"; echo $?; node -e "require(\'dgram\').createSocket()"',
    ),
  ).toMatch(/^2\n4\nError: dgram.createSocket is not available/);
});

test('a command typed by hand follows the mode, calls no model, and is told with the next message', async () => {
  const { user, run, decide, send, model, folder, chatId } = await startEngine();
  await user('run_by_hand', { chat_id: chatId, command: 'echo typed | tee a.txt' });
  expect(await run()).toEqual({ status: 'waiting' });
  expect(await decide('approve')).toEqual({ status: 'idle' });
  expect([folder.read('a.txt'), model.requests.length]).toEqual(['typed\n', 0]);
  model.will(say('Seen.'));
  await send();
  expect(model.results()).toEqual([expect.stringContaining('typed')]);
});
