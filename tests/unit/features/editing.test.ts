import fs from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { applyPatch } from '@/features/editing/engine/patch';
import { startEngine } from '../../support/engine';

const hex = (text: string) => Buffer.from(text.replaceAll(' ', ''), 'hex');
const patch = (old_text: string, new_text: string, more = {}) => ({
  path: 'f.txt',
  old_text,
  new_text,
  ...more,
});

describe('line endings', () => {
  test('a patch matches across any ending, and keeps each line’s own', async () => {
    const { tool, folder } = await startEngine({ files: { 'f.txt': 'one\r\ntwo\r\nred\nblue\n' } });
    await tool('patch_file', patch('one\ntwo', '1\n2'));
    await tool('patch_file', patch('red\nblue', 'R\nB'));
    expect(folder.read('f.txt')).toBe('1\r\n2\r\nR\nB\n');
  });

  test('rewriting or appending keeps the byte-order mark and CRLF', async () => {
    const { tool, folder } = await startEngine({ files: { 'f.txt': '\uFEFFa\r\n' } });
    await tool('write_file', { path: 'f.txt', content: 'b\nc\n' });
    await tool('write_file', { path: 'f.txt', content: 'd\n', append: true });
    expect(folder.read('f.txt')).toBe('\uFEFFb\r\nc\r\nd\r\n');
  });

  test('a patch changes nothing outside its match', () => {
    const text = fc
      .array(fc.constantFrom('a', 'b', ' ', '\t', '\n', '\r\n', '$&', '好', '😀'))
      .map((parts) => parts.join(''));
    const property = fc.property(text, text, text, text, (before, inside, replacement, after) => {
      const oldText = `<${inside.replaceAll('\r', '')}>`;
      const result = applyPatch(`${before}<${inside}>${after}`, {
        oldText,
        newText: `[${replacement}]`,
        replaceAll: false,
      }).text;
      const middle = result.slice(before.length, result.length - after.length);
      expect(before + middle + after).toBe(result);
      expect(middle.replaceAll('\r', '')).toBe(`[${replacement.replaceAll('\r', '')}]`);
    });
    fc.assert(property, { seed: 2, numRuns: 500 });
  });
});

describe('encodings', () => {
  test.each([
    ['little', 'FF FE 6F 00 6B 00', 'FF FE 6E 00 6F 00'],
    ['big', 'FE FF 00 6F 00 6B', 'FE FF 00 6E 00 6F'],
  ])('UTF-16, %s-endian, is read, searched and edited as text', async (_, before, after) => {
    const { tool, folder } = await startEngine({ files: { 'f.txt': hex(before) } });
    expect(await tool('read_file', { path: 'f.txt' })).toBe('ok');
    expect(await tool('search_files', { pattern: '^ok$' })).toBe('f.txt:1: ok');
    await tool('patch_file', patch('ok', 'no'));
    expect(folder.bytes('f.txt')).toEqual(hex(after));
  });

  test.each([
    ['gbk', 'C4 E3 BA C3', '你好'],
    ['latin1', 'E9', 'é'],
  ])('a %s file is never damaged, and works once its encoding is named', async (encoding, bytes, text) => {
    const file = (line: string) => Buffer.concat([Buffer.from(line), hex(bytes)]);
    const { tool, folder } = await startEngine({ files: { 'f.txt': file('n=1\n') } });
    expect(await tool('read_file', { path: 'f.txt' })).toMatch(/not UTF-8.*\n.*`encoding`/);
    expect(await tool('patch_file', patch('n=1', 'n=2'))).toMatch(/^Error.*`encoding`/);
    expect(await tool('write_file', { path: 'f.txt', content: 'x', append: true })).toMatch(/^Error/);
    expect(await tool('patch_file', patch('n=1', '😀', { encoding }))).toMatch(/cannot hold/);
    expect(folder.bytes('f.txt')).toEqual(file('n=1\n'));

    expect(await tool('read_file', { path: 'f.txt', encoding })).toBe(`n=1\n${text}`);
    await tool('patch_file', patch('n=1', 'n=2', { encoding }));
    expect(folder.bytes('f.txt')).toEqual(file('n=2\n'));
  });

  test('a binary file and an unknown encoding are refused by name', async () => {
    const { tool } = await startEngine({ files: { 'f.txt': hex('89 50 00 01'), 'a.txt': 'a' } });
    expect(await tool('read_file', { path: 'f.txt' })).toContain('binary');
    expect(await tool('read_file', { path: 'a.txt', encoding: 'klingon' })).toContain(
      '"klingon" is not an encoding',
    );
  });
});

describe('patch_file', () => {
  test('a miss shows the nearest text, and names tabs as the difference', async () => {
    const code = 'start();\nif (x) {\n\tgo();\n}\n';
    const { tool, folder } = await startEngine({ files: { 'f.txt': code } });
    expect(await tool('read_file', { path: 'f.txt' })).toContain('\tgo();');
    const result = await tool('patch_file', patch('if (x) {\n    go();\n}', 'if (x) {\n    stop();\n}'));
    expect(result).toContain('tabs where you sent spaces');
    expect(result).toContain('line 2:\nif (x) {\n\tgo();\n}');
    expect(folder.read('f.txt')).toBe(code);
  });

  test('several matches need replace_all, also when they overlap', async () => {
    const { tool, folder } = await startEngine({ files: { 'f.txt': 'x\naaa\nx\n' } });
    expect(await tool('patch_file', patch('x', 'y'))).toContain('2 places, the first at lines 1, 3');
    expect(await tool('patch_file', patch('aa', 'b'))).toContain('2 places');
    await tool('patch_file', patch('x', 'y', { replace_all: true }));
    expect(folder.read('f.txt')).toBe('y\naaa\ny\n');
  });
});

test.each([
  ['write_file', { path: 'f.txt', content: 'theirs\n' }],
  ['patch_file', patch('one', 'theirs')],
  ['delete_file', { path: 'f.txt' }],
])('%s refuses a file that changed since it was read, until it is read again', async (name, input) => {
  const { tool, folder } = await startEngine({ files: { 'f.txt': 'one\n' }, mode: 'auto' });
  await tool('read_file', { path: 'f.txt' });
  folder.write({ 'f.txt': 'one\nmine\n' });
  expect(await tool(name, input)).toContain('changed since you read it');
  expect(folder.read('f.txt')).toBe('one\nmine\n');
  await tool('read_file', { path: 'f.txt' });
  expect(await tool(name, input)).toContain('Applied');
});

describe('bounded output', () => {
  test('following the notices reads every line of a long file once', async () => {
    const lines = Array.from({ length: 300 }, (_, index) => `line ${index} of the file`);
    const { tool, user } = await startEngine({ files: { 'f.txt': lines.join('\n') } });
    await user('update_settings', { outputLimit: 2000 });
    const read: string[] = [];
    for (let offset = 1; offset;) {
      const part = await tool('read_file', { path: 'f.txt', offset });
      expect(part.length).toBeLessThanOrEqual(2000);
      read.push(...part.split('\n').filter((line) => !line.startsWith('[')));
      offset = Number(/Read on with offset=(\d+)/.exec(part)?.[1]);
    }
    expect(read).toEqual(lines);
  });

  test('a huge line, a long listing and many matches each say what was cut', async () => {
    const many = Object.fromEntries(
      Array.from({ length: 250 }, (_, index) => [`many/file-${index}.txt`, 'hit']),
    );
    const { tool, user } = await startEngine({ files: { ...many, 'min.js': `${'x'.repeat(9000)}needle;` } });
    await user('update_settings', { outputLimit: 2000 });
    expect(await tool('read_file', { path: 'min.js' })).toContain('Line 1 has 9007 characters and was cut');
    expect(await tool('search_files', { pattern: 'needle' })).toMatch(/^min.js:1: …x+needle;$/);
    expect(await tool('list_directory', { path: 'many' })).toMatch(/The first \d+ of 250/);
    expect(await tool('search_files', { pattern: 'hit' })).toMatch(
      /The first \d+ of 250 matches in 250 files/,
    );
  });

  test('a file past the size limit is refused, and skipped by search', async () => {
    const { tool, folder } = await startEngine({ files: { 'big.log': '' } });
    fs.truncateSync(folder.path('big.log'), 33 * 1024 * 1024);
    expect(await tool('read_file', { path: 'big.log' })).toContain('over the limit of 32 MB');
    expect(await tool('search_files', { pattern: 'x' })).toContain('not searched: big.log');
  });
});

test('listing and search honour nested .gitignore files, however they were saved', async () => {
  const { tool } = await startEngine({
    files: {
      '.gitignore': '\uFEFFdist/\r\n\r\n*.log\r\n',
      'dist/a.ts': 'Hit',
      'a.log': 'Hit',
      'src/.gitignore': '!keep.log\n/own.ts',
      'src/keep.log': 'Hit',
      'src/own.ts': 'Hit',
      'src/deep/own.ts': 'Hit',
      '.git/HEAD': 'Hit',
    },
  });
  expect(await tool('list_directory', {})).toBe('.gitignore\nsrc/\n[2 more left out by .gitignore.]');
  expect(await tool('list_directory', { glob: '*.ts' })).toBe('src/deep/own.ts');
  expect(await tool('search_files', { pattern: 'hit', ignore_case: true })).toBe(
    'src/deep/own.ts:1: Hit\nsrc/keep.log:1: Hit',
  );
  expect(await tool('search_files', { pattern: 'Hit', path: 'dist' })).toBe('dist/a.ts:1: Hit');
  expect(await tool('search_files', { pattern: '(' })).toMatch(/^Error.*backslash/);
});

test('a rename never overwrites, and deleting a directory leaves its secrets', async () => {
  const files = { 'a.txt': 'a', 'b.txt': 'b', 'conf/.env': 'KEY=1', 'conf/app.json': '{}' };
  const { tool, folder } = await startEngine({ files });
  expect(await tool('rename_file', { path: 'a.txt', new_path: 'b.txt' })).toContain('already exists');
  expect(await tool('rename_file', { path: 'a.txt', new_path: 'A.txt' })).toContain('letter case');
  expect(await tool('write_file', { path: 'a.txt/inside', content: '' })).toContain('is a file');
  expect(await tool('delete_file', { path: '.' })).toContain('cannot be moved or deleted');
  expect(folder.snapshot()).toEqual(files);
  await tool('delete_file', { path: 'conf' });
  expect(folder.snapshot()).toEqual({ 'a.txt': 'a', 'b.txt': 'b', 'conf/.env': 'KEY=1' });
});

test('file_info is found with find_tools and called with use_tool', async () => {
  const { tool, model } = await startEngine({ files: { 'f.txt': 'a\r\nb\n' } });
  expect(await tool('find_tools', { query: 'file size metadata' })).toContain('"name":"file_info"');
  const info = await tool('use_tool', { name: 'file_info', input: { path: 'f.txt' } });
  expect(info).toMatch(/Size: 5 bytes[^]*Lines: 2\nLine endings: CRLF, LF/);
  expect(model.requests[0]?.tools?.map((spec) => spec.function.name)).not.toContain('file_info');
});
