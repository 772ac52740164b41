import { initSync, parse as lexCommonJs } from 'cjs-module-lexer';
import { transform } from 'sucrase';
import { decodeText } from '@/base/text';
import { SystemError } from '@/sandbox/kernel/errors';
import { parentOf } from '@/base/paths';
import { wholePath } from '@/sandbox/kernel/paths';
import { fileError } from '@/sandbox/node/errors';
import { files, kernel, known, now } from '@/sandbox/node/system';
import { isInstalled, packageAround, resolveFile, TYPED } from './resolve';
import { hasModuleSyntax, translate, type Translation } from './translate';
import { compilerOptionsOf } from './tsconfig';

const MAX_SCANNED = 200_000;
/** One at the start of a line, which is not inside a function that may never be called. */
const REQUEST = /^(?:\S[^\n]{0,200}?)?\b(?:require\(|from )['"]([\w@./-]+)['"]/gm;

/** The work is done once for a file of an installed package, whichever process of the chat needs it. */
function shared<T>(kind: string, file: string, work: () => T): T {
  if (!isInstalled(file)) return work();
  files.flush();
  const earlier = known.recall(file, kind);
  if (earlier !== undefined) return earlier as T;
  const value = work();
  void kernel.remember(file, kind, value);
  return value;
}

export function textAt(file: string): string {
  const isNew = !known.holds(file);
  const bytes = now().read(file);
  if (!bytes) throw fileError(new SystemError('ENOENT'), 'open', file);
  const text = decodeText(bytes);
  if (isNew && isInstalled(file) && text.length < MAX_SCANNED) readAhead(file, text);
  return text;
}

/** Has the kernel fetch what a package's file is likely to ask for next. A wrong guess costs only a read. */
function readAhead(file: string, text: string): void {
  const modules = file.replace(/(.*\/node_modules)\/.*/, '$1');
  const groups = [...text.matchAll(REQUEST)].map(([, name = '']) => {
    const path = wholePath(name.startsWith('.') ? parentOf(file) : modules, name);
    return name.startsWith('.') ? [path, `${path}.js`, `${path}/index.js`] : [`${path}/package.json`];
  });
  if (groups.length > 0) void kernel.readAhead(groups);
}

/** TypeScript and JSX become JavaScript on the same lines. */
export function withoutTypes(source: string, file: string): string {
  if (!TYPED.test(file)) return source;
  const options = compilerOptionsOf(file, resolveFile);
  return transform(source, {
    transforms: file.endsWith('.jsx') ? ['jsx'] : file.endsWith('x') ? ['typescript', 'jsx'] : ['typescript'],
    filePath: file,
    jsxRuntime: options.jsx === 'react' ? 'classic' : 'automatic',
    jsxPragma: options.jsxFactory,
    jsxFragmentPragma: options.jsxFragmentFactory,
    jsxImportSource: options.jsxImportSource,
    keepUnusedImports: options.verbatimModuleSyntax,
    production: true,
    disableESTransforms: true,
  }).code;
}

/** What its ending or its package says that a file is. Undefined leaves it to the syntax. */
export function declaredFormat(file: string): 'module' | 'commonjs' | undefined {
  if (/\.m[jt]s$/.test(file)) return 'module';
  if (file.endsWith('.cjs')) return 'commonjs';
  const type = packageAround(file)?.manifest.type;
  // TypeScript is written with `import`, whatever it is compiled to.
  return type === 'module' && !file.endsWith('.cts')
    ? type
    : type === 'commonjs' && !TYPED.test(file)
      ? type
      : undefined;
}

export function isModule(file: string): boolean {
  const declared = declaredFormat(file);
  return declared
    ? declared === 'module'
    : shared('format', file, () => hasModuleSyntax(withoutTypes(textAt(file), file)));
}

export function translationOf(file: string): Translation {
  return shared('module', file, () => translate(withoutTypes(textAt(file), file), file));
}

/** The names that `import` finds in a CommonJS file, by the lexer that Node uses. */
export function exportsOf(file: string): { exports: string[]; reexports: string[] } {
  return shared('exports', file, () => {
    initSync();
    try {
      return lexCommonJs(withoutTypes(textAt(file), file));
    } catch {
      // Running it says what is wrong with it.
      return { exports: [], reexports: [] };
    }
  });
}
