import { build } from 'vite';
import { expect, onTestFinished, test } from 'vitest';
import { splitStrings } from '@/cli/build/strings';
import { scratchDirectory, TestFolder } from '../../support/folder';

const FIRST = ['a.plain', 'a.count_one', 'b.built', 'c.imported', 'd.loaded'];
const LATER = ['a.plainer', 'e.deferred', 'f.added'];

test('the first screen gets every string that can be shown before something deferred has loaded', async () => {
  const scratch = scratchDirectory();
  onTestFinished(scratch.remove);
  const pairs = Object.fromEntries([...FIRST, ...LATER].map((key) => [key, [`en ${key}`, `zh ${key}`]]));
  const folder = new TestFolder(scratch.root).write({
    'strings.ts': `export const STRINGS = ${JSON.stringify(pairs)};`,
    'main.ts': [
      "import './imported';",
      "t('a.plain'), t('a.count'), t(`b.${kind}`), import('./loaded');",
      "deferred(async () => (await import('./deferred')).View), register({ later: () => import('./added') });",
      "import('virtual:strings/first-1'), import('virtual:strings/later-1');",
    ].join('\n'),
    'imported.ts': "t('c.imported');",
    'loaded.ts': "t('d.loaded');",
    'deferred.ts': "export const View = t('e.deferred');",
    'added.ts': "t('f.added');",
  });
  const entry = folder.path('main.ts');
  const { output } = await build({
    configFile: false,
    logLevel: 'silent',
    plugins: [splitStrings({ strings: folder.path('strings.ts'), entry })],
    build: { write: false, rolldownOptions: { input: entry } },
  });
  const textsOf = (part: string) =>
    output.find(({ fileName }) => fileName.includes(part)).code.match(/(en|zh) [\w.]+/g);
  expect(textsOf('first-1')).toEqual(FIRST.map((key) => `zh ${key}`));
  expect(textsOf('later-1')).toEqual(LATER.map((key) => `zh ${key}`));
});
