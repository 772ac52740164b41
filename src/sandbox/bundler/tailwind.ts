import { readdirSync, readFileSync } from 'fs';
import { createRequire } from 'module';
import { dirname, join } from 'path';
import type { compile } from 'tailwindcss';

type Locate = (name: string, directory: string, kind: 'import-rule' | 'require-call') => Promise<string>;

function sourcesIn(directory: string): string[] {
  return readdirSync(directory, { withFileTypes: true }).flatMap((entry) => {
    if (/^(\.|(node_modules|dist|build|coverage)$)/.test(entry.name)) return [];
    const path = join(directory, entry.name);
    return entry.isDirectory() ? sourcesIn(path) : /\.([jt]sx?|html)$/.test(path) ? [path] : [];
  });
}

/** Tailwind's own scanner is native code. This finds more words than that one, and the compiler ignores those that are no class. */
function wordsIn(text: string): string[] {
  return [/[^\s"'`]+/g, /[^\s"`]+/g, /[^\s"'`<>{}(),;]+/g].flatMap((word) => text.match(word) ?? []);
}

/** With the project's own copy of Tailwind 4. */
export async function compileTailwind(
  css: string,
  file: string,
  root: string,
  locate: Locate,
): Promise<string> {
  const require = createRequire(file);
  const compiler = await (require('tailwindcss') as { compile: typeof compile }).compile(css, {
    base: dirname(file),
    async loadStylesheet(name, base) {
      const path = await locate(name, base, 'import-rule');
      return { path, base: dirname(path), content: readFileSync(path, 'utf8') };
    },
    async loadModule(name, base) {
      const path = await locate(name, base, 'require-call');
      const loaded = require(path) as { default?: object };
      return { path, base: dirname(path), module: loaded.default ?? loaded };
    },
  });
  return compiler.build([...new Set(sourcesIn(root).flatMap((path) => wordsIn(readFileSync(path, 'utf8'))))]);
}
