import fc from 'fast-check';
import { expect, test } from 'vitest';
import { relativeTo, resolvePath } from '@/base/paths';
import { isSensitive } from '@/core/workspace/guards';
import { secretTest } from '@/core/workspace/veil/names';

test.each([
  ['src/a.ts', '/work/src/a.ts'],
  ['./src//a.ts', '/work/src/a.ts'],
  ['src\\lib\\..\\a.ts', '/work/src/a.ts'],
  ['/other/a/../b', '/other/b'],
  ['.', '/work'],
  ['~/.bashrc', '/.bashrc'],
  ['C:\\Users\\me', '/Users/me'],
])('%s resolves to %s', (input, path) => {
  expect(resolvePath(input, '/work')).toBe(path);
});

test('no relative path resolves outside the working folder', () => {
  const segments = fc.array(fc.constantFrom('..', '.', '', 'a', 'work', '...', '..\\..', '%2e%2e'), {
    maxLength: 8,
  });
  const property = fc.property(segments, (parts) => {
    let resolved: string;
    try {
      resolved = resolvePath(['.', ...parts].join('/'), '/work');
    } catch (error) {
      expect(error).toMatchObject({ code: 'path_escape' });
      return;
    }
    expect(`${resolved}/`).toMatch(/^\/work\//);
    expect(resolved.split('/')).not.toContain('..');
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test('however a path to a secret is spelled, it is refused or hidden, and it resolves to one form', () => {
  const detour = fc.constantFrom('./', 'a/../', 'a\\..\\', './/', '/work/', 'a/');
  const secret = fc.mixedCase(fc.constantFrom('.env', '.ssh/x', 'id_rsa', 'k.pem', '.git/config'));
  const tail = fc.constantFrom('', '/', '/.', '/x/..', '\u200b');
  const property = fc.property(fc.array(detour, { maxLength: 4 }), secret, tail, (detours, name, end) => {
    const path = resolvePath(detours.join('') + name + end, '/work');
    expect(secretTest('')(path)).toBe(true);
    expect([resolvePath(path, '/other'), resolvePath(relativeTo('/work', path), '/work')]).toEqual([
      path,
      path,
    ]);
  });
  fc.assert(property, { seed: 11, numRuns: 300 });
});

test.each([
  '.env',
  '.ENV.Local',
  'a/.envrc',
  '.Ssh/known_hosts',
  'certs/SERVER.PEM',
  '.git/config',
  'notes/Private.txt',
])('%s is hidden', (path) =>
  expect(secretTest('\uFEFFnotes/private.*\r\n\r\n!.env\r\n')(`/work/${path}`)).toBe(true),
);

test.each(['.env.example', 'src/environment.ts', 'keyboard.ts', 'config'])('%s is not hidden', (path) => {
  expect(secretTest('')(`/work/${path}`)).toBe(false);
});

test('files that run code or instruct an agent are sensitive, in any letter case', () => {
  const paths = ['.github/workflows/ci.yml', 'sub/agents.MD', '.VSCode/tasks.json', 'src/a.ts', 'README.md'];
  expect(paths.map((path) => isSensitive(`/work/${path}`))).toEqual([true, true, true, false, false]);
});
