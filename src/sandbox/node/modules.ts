import { exports, imports, type Package } from 'resolve.exports';
import { transform } from 'sucrase';
import { childOf, parentOf } from '@/base/paths';
import { decodeText } from '@/base/text';
import { readNow } from '@/sandbox/kernel/listings';
import { wholePath } from '@/sandbox/kernel/program';
import type { NodeFiles } from './files';

const ENDINGS = ['.js', '.ts', '.tsx', '.jsx', '.mjs', '.mts', '.cjs', '.cts', '.json'];
const MODULE_SYNTAX = /^\s*(import\b(?!\s*\()|export\b)/m;
/** How Sucrase starts its translation of `import()`. */
const DYNAMIC_IMPORT = /(Promise\.resolve\(\)\.then\(\(\) => _interopRequireWildcard\d*\()require\(/g;

/** How a module is asked for. A package can have a different file for each. */
type Syntax = 'import' | 'require';

/** What a package's `exports` make of `.` or `./sub`, or its `imports` of `#name`. */
function targetOf(manifest: Package, root: string, entry: string, syntax: Syntax): string {
  const isOwn = entry.startsWith('#');
  const options = { require: syntax === 'require', conditions: ['module-sync'] };
  try {
    const [target] = (isOwn ? imports : exports)(manifest, entry, options) ?? [];
    if (target) return target;
  } catch {
    // The library throws for an entry that is not there. The error below has the code that programs test for.
  }
  throw Object.assign(
    new Error(
      `'${entry}' is not defined for ${syntax} by "${isOwn ? 'imports' : 'exports'}" in ${root}/package.json`,
    ),
    { code: isOwn ? 'ERR_PACKAGE_IMPORT_NOT_DEFINED' : 'ERR_PACKAGE_PATH_NOT_EXPORTED' },
  );
}

function isModule(path: string, source: string): boolean {
  return !/\.c[jt]s$/.test(path) && MODULE_SYNTAX.test(source);
}

interface LoaderOptions {
  files: NodeFiles;
  builtins: Record<string, unknown>;
  /** What every module sees in place of the worker's own globals. */
  globals: Record<string, unknown>;
  /** Outlasts an attempt, since translating is most of the work. */
  translated: Map<string, string>;
}

const AsyncFunction = (async () => {}).constructor as FunctionConstructor;

/** Returns a function that runs a file, or `source` in its name, as a program. ES modules become CommonJS. */
export function createLoader({
  files,
  builtins,
  globals,
  translated,
}: LoaderOptions): (path: string, source?: string) => Promise<unknown> {
  const modules = new Map<string, { exports: unknown }>();
  let main: object | undefined;

  function textOf(path: string): string | undefined {
    const found = files.find(path);
    return found && found !== 'directory' ? decodeText(readNow(found)) : undefined;
  }

  function fileAt(path: string): string | undefined {
    const isFile = (candidate: string): boolean => (files.find(candidate) ?? 'directory') !== 'directory';
    // TypeScript imports a .ts file by the name that it will have once compiled.
    const file = [
      path,
      ...ENDINGS.map((ending) => path + ending),
      path.replace(/\.([cm]?)js$/, '.$1ts'),
    ].find(isFile);
    if (file || !files.find(path)) return file;
    const { main: entry = 'index' } = JSON.parse(textOf(childOf(path, 'package.json')) ?? '{}') as {
      main?: string;
    };
    return wholePath(path, entry) === path ? undefined : fileAt(wholePath(path, entry));
  }

  function manifestAt(root: string): Package | undefined {
    const text = textOf(`${root}/package.json`);
    return text === undefined ? undefined : (JSON.parse(text) as Package);
  }

  /** The package that a directory is part of. */
  function packageAround(directory: string): { root: string; manifest: Package } | undefined {
    for (let root = directory; root !== '/'; root = parentOf(root)) {
      const manifest = manifestAt(root);
      if (manifest) return { root, manifest };
    }
    return undefined;
  }

  function packageFile(name: string, directory: string, syntax: Syntax): string | undefined {
    const [, packageName, subpath = ''] = /^((?:@[^/]+\/)?[^/]*)(.*)/.exec(name) ?? [];
    const exported = (root: string, manifest: Package): string | undefined =>
      fileAt(wholePath(root, targetOf(manifest, root, `.${subpath}`, syntax)));
    const own = packageAround(directory);
    if (own?.manifest.exports && own.manifest.name === packageName) return exported(own.root, own.manifest);
    for (let above = directory; above !== '/'; above = parentOf(above)) {
      const root = `${above}/node_modules/${packageName}`;
      const manifest = manifestAt(root);
      if (manifest?.exports) return exported(root, manifest);
      const file = fileAt(root + subpath);
      if (file) return file;
    }
    return undefined;
  }

  /** The path of a module's file, or `node:` and the name of a built-in one. */
  function resolve(name: string, directory: string, syntax: Syntax): string {
    const bare = name.replace(/^node:/, '');
    if (bare === 'module' || Object.hasOwn(builtins, bare)) return `node:${bare}`;
    const own = name.startsWith('#') && packageAround(directory);
    if (own) return resolve(targetOf(own.manifest, own.root, name, syntax), own.root, syntax);
    const file = /^[./]/.test(name)
      ? fileAt(wholePath(directory, name))
      : packageFile(name, directory, syntax);
    if (file) return file;
    const message = `Cannot find module '${name}' from ${directory}. Of Node's own, these exist here: ${Object.keys(builtins).join(', ')}`;
    throw Object.assign(new Error(message), { code: 'MODULE_NOT_FOUND' });
  }

  function translate(path: string, source: string): string {
    const key = `${path}\n${source}`;
    const transforms = /\.[cm]?ts$/.test(path)
      ? (['typescript'] as const)
      : path.endsWith('x')
        ? (['typescript', 'jsx'] as const)
        : [];
    const code =
      translated.get(key) ??
      transform(source.replace(/^#!/, '//'), {
        transforms: ['imports', ...transforms],
        filePath: path,
        jsxRuntime: 'automatic',
        production: true,
        disableESTransforms: true,
      })
        .code.replaceAll('import.meta', '__meta')
        .replace(DYNAMIC_IMPORT, '$1__import(');
    translated.set(key, code);
    // Only an ES module is strict unless it says so itself.
    return MODULE_SYNTAX.test(source) ? code : code.replace(/^"use strict";/, '');
  }

  function run(path: string, source: string, Compile: FunctionConstructor): unknown {
    const module = { exports: {} as unknown };
    modules.set(path, module);
    main ??= module;
    if (path.endsWith('.json')) return (module.exports = JSON.parse(source));
    const directory = parentOf(path);
    const scope = {
      ...globals,
      module,
      exports: module.exports,
      require: requireFrom(directory, isModule(path, source) ? 'import' : 'require'),
      __import: requireFrom(directory, 'import'),
      __filename: path,
      __dirname: directory,
      __meta: { url: `file://${encodeURI(path)}`, filename: path, dirname: directory, main: main === module },
    };
    // In a block, so that a module may declare one of these names itself.
    const code = translate(path, source);
    const strict = code.startsWith('"use strict"') ? '"use strict";' : '';
    const body = Compile(...Object.keys(scope), `${strict}{${code}\n}\n//# sourceURL=${encodeURI(path)}`);
    return body.apply(module.exports, Object.values(scope));
  }

  function requireFrom(directory: string, syntax: Syntax): (name: string) => unknown {
    function require(name: string): unknown {
      const path = resolve(name, directory, syntax);
      if (path === 'node:module') return { createRequire: () => requireFrom(directory, 'require') };
      if (path.startsWith('node:')) return builtins[path.slice('node:'.length)];
      if (!modules.has(path)) run(path, textOf(path) ?? '', Function);
      return modules.get(path)?.exports;
    }
    return Object.assign(require, { main, resolve: (name: string) => resolve(name, directory, syntax) });
  }

  return async (path, source) => {
    const file = source === undefined ? resolve(path, '/', 'require') : path;
    return run(file, source ?? textOf(file) ?? '', AsyncFunction);
  };
}
