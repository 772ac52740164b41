import { createHash } from 'node:crypto';
import { minifySync, type Plugin } from 'vite';
import { readPatched } from './patch-libraries.ts';

/** Dexie as an ES module. Its default entry is a larger build for old browsers, which is not patched. */
export const DEXIE = 'dexie/dist/modern/dexie.mjs';

const source = minifySync('dexie.mjs', readPatched(DEXIE), { module: true }).code;
const name = `dexie-${createHash('sha256').update(source).digest('hex').slice(0, 8)}.js`;

/** Each worker is bundled apart from the page. All of them import this one file, which is then fetched once. */
export function sharedDexie(): Plugin {
  return {
    name: 'shared-dexie',
    apply: 'build',
    enforce: 'pre',
    resolveId: {
      filter: { id: new RegExp(`^${DEXIE}$`) },
      handler: () => ({ id: `./${name}`, external: 'absolute' }),
    },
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
