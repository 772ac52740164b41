import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import escapeRegExp from 'escape-string-regexp';
import type { Plugin } from 'vite';
import type { ViteUserConfig } from 'vitest/config';
import { PATCHES, type Patch } from './patches.ts';

/** A file of `node_modules` with its patches applied. Installs run no scripts, so the disk keeps the original. */
export function readPatched(file: string, patches = PATCHES): string {
  let code = readFileSync(new URL(`../../../node_modules/${file}`, import.meta.url), 'utf8');
  for (const { fault, edits } of patches.filter((patch) => patch.file === file)) {
    for (const [found, replacement] of edits) {
      const parts = code.split(found);
      if (parts.length !== 2) {
        throw new Error(
          `A patch no longer fits ${file}: "${found}" occurs ${parts.length - 1} times. ` +
            `Update it, or delete it if this fault is gone: ${fault}`,
        );
      }
      code = parts.join(replacement);
    }
  }
  return code;
}

/** Applies the patches in the build, the dev server and Vitest. One that does not fit stops each at its start. */
export function patchLibraries(patches: Patch[] = PATCHES): Plugin {
  const files = [...new Set(patches.map(({ file }) => file))].map((file) => ({
    id: new RegExp(`/node_modules/${escapeRegExp(file)}(\\?v=\\w+)?$`),
    code: readPatched(file, patches),
  }));
  const ids = files.map(({ id }) => id);
  const loader = {
    // Vite reuses its prebundled libraries for as long as the names of the plugins stay the same.
    name: `patch-libraries-${createHash('sha256').update(JSON.stringify(patches)).digest('hex').slice(0, 8)}`,
    load: {
      filter: { id: ids },
      handler: (path: string) => files.find(({ id }) => id.test(path.replaceAll('\\', '/')))?.code,
    },
  };
  return {
    ...loader,
    enforce: 'pre',
    config: (): ViteUserConfig => ({
      optimizeDeps: { rolldownOptions: { plugins: [loader] } },
      // Vitest would leave these files to Node, which knows no plugins.
      test: { server: { deps: { inline: ids } } },
    }),
  };
}
