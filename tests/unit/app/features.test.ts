import fs from 'node:fs';
import { expect, test } from 'vitest';

const sources = ['src', 'workers']
  .flatMap((root) => fs.readdirSync(root, { recursive: true, withFileTypes: true }))
  .filter((entry) => entry.isFile())
  .map(({ parentPath, name }) => `${parentPath}/${name}`.replaceAll('\\', '/'))
  .map((file) => ({ file, text: fs.readFileSync(file, 'utf8') }));

const outside = (feature: string, pattern: RegExp) =>
  sources
    .filter(({ file, text }) => !file.startsWith(`src/features/${feature}/`) && pattern.test(text))
    .map(({ file }) => file);

test.each([
  ['knowledge', /(?<!ac)knowledge/i],
  ['workflows', /workflow/i],
])('fewer than ten files outside its folder name %s, and only app/ imports it', (feature, word) => {
  const naming = outside(feature, word);
  expect(naming.length, naming.join('\n')).toBeLessThan(10);
  const importing = outside(feature, new RegExp(`'@/features/${feature}/`));
  expect(importing).toContain('src/app/page/features.ts');
  expect(importing.filter((file) => !file.startsWith('src/app/'))).toEqual([]);
});
