import { readFileSync } from 'node:fs';
import { runnerImport, type InlineConfig, type Plugin, type Rolldown } from 'vite';

const IMPORT = /^import (?!type )[^;]*?'((?:@|\.)\/[^']+)';|\bimport\('((?:@|\.)\/[^']+)'\)/gm;
/** Imports that `withLaterAdditions` waits for. It also waits for the later strings. */
const DEFERRED = /(?:deferred\(\s*async \(\) => \(await |withLaterAdditions\(|later: \(\) => )import\(/g;
/** A whole key in quotes, or the start of one that the code completes. */
const KEY = /['"](\w+\.[\w.-]+)['"]|`(\w+\.[\w.]*)\$\{/g;

/** The source of all code that can run before anything deferred has loaded. */
async function earlyCode(context: Rolldown.PluginContext, entry: string): Promise<string> {
  const files = new Set([entry]);
  let code = '';
  for (const file of files) {
    const source = readFileSync(file, 'utf8');
    code += source;
    for (const [, plain, dynamic = ''] of source.replace(DEFERRED, '').matchAll(IMPORT)) {
      const resolved = await context.resolve(plain ?? dynamic, file);
      if (resolved && /\.tsx?$/.test(resolved.id)) files.add(resolved.id);
    }
  }
  return code;
}

/** A key brings its variants along, such as `<key>_one` and `<key>.hint`. */
function isNamedIn(code: string): (key: string) => boolean {
  const starts = [...code.matchAll(KEY)].flatMap(([, whole, start = '']) =>
    whole ? [`${whole}.`, `${whole}_`] : start,
  );
  return (key) => starts.some((start) => `${key}.`.startsWith(start));
}

interface Options extends Pick<InlineConfig, 'resolve'> {
  /** The module that exports every pair as `STRINGS`, and as `CHINESE` the texts that have no English half. */
  strings: string;
  /** The page's first module. */
  entry: string;
}

/**
 * `virtual:strings/<part>-<n>` holds the nth of each pair of strings, so that a visit loads one language. The part
 * `first` has the strings that the first screen's code names, and `later` has the others.
 */
export function splitStrings({ strings, entry, resolve }: Options): Plugin {
  let isBuild = false;
  return {
    name: 'split-strings',
    configResolved: ({ command }) => void (isBuild = command === 'build'),
    resolveId: { filter: { id: /^virtual:strings\// }, handler: (id) => `\0${id.replace('/', '-')}` },
    load: {
      filter: { id: /virtual:strings-\w+-\d$/ },
      async handler(id) {
        const { module, dependencies } = await runnerImport<{
          STRINGS: Record<string, string[]>;
          CHINESE?: object;
        }>(strings, {
          resolve,
        });
        for (const file of dependencies) this.addWatchFile(file);
        // The dev server would have to cut them again after every edit.
        const isFirst = isBuild ? isNamedIn(await earlyCode(this, entry)) : () => true;
        const column = Object.entries(module.STRINGS)
          .filter(([key]) => isFirst(key) === id.includes('-first-'))
          .map(([key, pair]) => [key, pair[Number(id.at(-1))]]);
        const more = id.endsWith('-later-1') ? module.CHINESE : {};
        return `export default ${JSON.stringify({ ...Object.fromEntries(column), ...more })}`;
      },
    },
  };
}
