import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { minifySync, type Plugin } from 'vite';

/**
 * A live query of Dexie 4.4 collects the keys of every write until one concerns it, so each idle query grows with
 * a run. It needs them only while it is reading, when it does not yet know what it depends on.
 */
const FORGET_OTHER_WRITES: [found: string, added: string][] = [
  ['let currentObs = {};', 'let latestObs;'],
  ['accumMuts = {};\n            const subscr = {};', 'latestObs = subscr;'],
  [
    'extendObservabilitySet(accumMuts, parts);',
    'if (latestObs === currentObs && !shouldNotify()) return void (accumMuts = {});',
  ],
];

export function patchedDexie(): string {
  let code = readFileSync(new URL('../node_modules/dexie/dist/modern/dexie.mjs', import.meta.url), 'utf8');
  for (const [found, added] of FORGET_OTHER_WRITES) {
    const parts = code.split(found);
    if (parts.length !== 2) throw new Error(`Dexie has changed. Check whether it still needs "${added}".`);
    code = parts.join(found + added);
  }
  return minifySync('dexie.mjs', code, { module: true }).code;
}

const source = patchedDexie();
const name = `dexie-${createHash('sha256').update(source).digest('hex').slice(0, 8)}.js`;

/** Each worker is bundled apart from the page. All of them import this one file, which is then fetched once. */
export function sharedDexie(): Plugin {
  return {
    name: 'shared-dexie',
    apply: 'build',
    enforce: 'pre',
    resolveId: { filter: { id: /^dexie$/ }, handler: () => ({ id: `./${name}`, external: 'absolute' }) },
    // Vite gives an import from outside the bundle a script tag, with the path as the importing file has it.
    transformIndexHtml: {
      order: 'post',
      handler: (html) =>
        html.replace(
          `<script type="module" crossorigin src="./${name}"></script>`,
          `<link rel="modulepreload" crossorigin href="./assets/${name}" />`,
        ),
    },
    generateBundle() {
      this.emitFile({ type: 'asset', fileName: `assets/${name}`, source });
    },
  };
}
