import { fileURLToPath } from 'unenv/node/url';
import { parentOf } from '@/base/paths';
import { wholePath } from '@/sandbox/kernel/paths';
import { coded, missing, unavailable, wrongType } from '@/sandbox/node/errors';
import { cwd, whole } from '@/sandbox/node/system';
import { builtin, builtinNames, isBuiltin } from './registry';
import { adviceOn, modulePaths, noteNativeCode, resolveFile, withStandIn } from './resolve';
import { declaredFormat, textAt, withoutTypes } from './sources';
import { evaluate } from './stack';
import { DYNAMIC_IMPORT, hasModuleSyntax, located, withDynamicImport, type Harness } from './translate';

/** What CommonJS needs of ES modules. `esm.ts` sets it, as it needs CommonJS too. */
export const esm = {} as {
  importFrom: (file: string) => Harness[3];
  requireModule: (file: string, source?: string) => unknown;
};

type Extension = (module: Module, filename: string) => void;

export interface Require {
  (name: string): unknown;
  resolve: (name: string, options?: { paths?: string[] }) => string;
}

const WRAPPER = ['(function (exports, require, module, __filename, __dirname) { ', '\n});'];

/** Node's own shape, with its underscores, since tools such as ts-node, pirates and proxyquire hook into it. */
export class Module {
  readonly path: string;
  exports: unknown = {};
  filename: string | null = null;
  loaded = false;
  children: Module[] = [];
  paths: string[] = [];
  declare parent?: Module | null;

  static main?: Module;
  static Module = Module;
  static wrapper = WRAPPER;
  static globalPaths: string[] = [];
  static builtinModules: string[] = [];
  static _cache: Record<string, Module | undefined> = Object.create(null) as never;
  static _pathCache = {};
  static _extensions: Record<string, Extension | undefined> = Object.assign(Object.create(null) as object, {
    '.js': ((module, filename) => {
      if (declaredFormat(filename) === 'module') module.exports = esm.requireModule(filename);
      else module._compile(withoutTypes(textAt(filename), filename), filename);
    }) as Extension,
    '.json': ((module, filename) => {
      try {
        module.exports = JSON.parse(textAt(filename));
      } catch (error) {
        throw Object.assign(error as Error, { message: `${filename}: ${(error as Error).message}` });
      }
    }) as Extension,
    '.node': ((_, filename) => {
      noteNativeCode(filename);
      throw Object.assign(unavailable(`The native module ${filename}`), { code: 'ERR_DLOPEN_FAILED' });
    }) as Extension,
  });

  static isBuiltin = isBuiltin;
  static wrap = (code: string): string => `${Module.wrapper[0]}${code}${Module.wrapper[1]}`;
  static _nodeModulePaths = (directory: string): string[] => modulePaths(whole(directory));
  static _initPaths = (): void =>
    void (Module.globalPaths = (globalThis.process.env.NODE_PATH ?? '')
      .split(':')
      .filter(Boolean)
      .map(whole));
  static _resolveLookupPaths = (name: string, parent?: Module): string[] | null =>
    isBuiltin(name)
      ? null
      : name.startsWith('.')
        ? [parentOf(parent?.filename ?? whole('x'))]
        : [...(parent?.paths ?? []), ...Module.globalPaths];

  static _findPath = (name: string, paths: string[] | null): string | false => {
    const query = { syntax: 'require' as const, endings: Object.keys(Module._extensions) };
    return (
      (paths ?? ['/'])
        .map((path) => resolveFile(wholePath(path, name), { ...query, from: `${path}/x` }))
        .find(Boolean) ?? false
    );
  };

  static _resolveFilename = (
    name: string,
    parent?: Module | null,
    _isMain?: boolean,
    options?: { paths?: string[] },
  ): string => {
    if (isBuiltin(name)) return name;
    if (name.startsWith('node:'))
      throw coded('ERR_UNKNOWN_BUILTIN_MODULE', `No such built-in module: ${name}`);
    const from = parent?.filename ?? `${cwd()}/[eval]`;
    const endings = Object.keys(Module._extensions);
    const places = options?.paths?.map((path) => ({
      from: `${whole(path)}/x`,
      paths: modulePaths(whole(path)),
    })) ?? [{ from, paths: parent?.paths }];
    for (const place of places) {
      const paths = [...(place.paths ?? modulePaths(cwd())), ...Module.globalPaths];
      const file = resolveFile(name, { syntax: 'require', endings, from: place.from, paths });
      if (file) return withStandIn(file);
    }
    const requireStack: string[] = [];
    for (let above = parent; above; above = above.parent) requireStack.push(above.filename ?? above.id);
    const stack = requireStack.length > 0 ? `\nRequire stack:\n- ${requireStack.join('\n- ')}` : '';
    throw Object.assign(coded('MODULE_NOT_FOUND', `Cannot find module '${name}'${stack}${adviceOn(from)}`), {
      requireStack,
    });
  };

  static _load = (name: string, parent?: Module | null, isMain = false): unknown => {
    const filename = Module._resolveFilename(name, parent, isMain);
    const cached = Module._cache[filename];
    if (cached) return cached.exports;
    if (isBuiltin(filename)) return builtin(filename);
    const module = new Module(isMain ? '.' : filename, parent);
    if (isMain) Module.main = (globalThis.process as { mainModule?: unknown }).mainModule = module;
    Module._cache[filename] = module;
    try {
      module.load(filename);
    } finally {
      if (!module.loaded) delete Module._cache[filename];
    }
    return module.exports;
  };

  static createRequire = (path: string | URL): Require => {
    const filename = String(path).startsWith('file:') ? fileURLToPath(String(path)) : String(path);
    if (!filename.startsWith('/'))
      throw coded(
        'ERR_INVALID_ARG_VALUE',
        `The argument 'filename' must be a file URL object, file URL string, or absolute path string. Received '${filename}'`,
        TypeError,
      );
    return requireOf(Module.at(filename.replace(/\/$/, '/noop.js')));
  };

  /** A module that stands for a file and has not run it. */
  static at = (filename: string): Module =>
    Object.assign(new Module(filename), { filename, paths: modulePaths(parentOf(filename)) });

  constructor(
    public id = '',
    parent?: Module | null,
  ) {
    this.path = parentOf(id);
    Object.defineProperty(this, 'parent', { value: parent, writable: true, configurable: true });
    parent?.children?.push(this);
  }

  load(filename: string): void {
    Object.assign(this, {
      filename,
      path: parentOf(filename),
      paths: Module._nodeModulePaths(parentOf(filename)),
    });
    const ending = Object.keys(Module._extensions)
      .filter((one) => filename.endsWith(one))
      .sort((a, b) => b.length - a.length)[0];
    Module._extensions[ending ?? '.js']?.(this, filename);
    this.loaded = true;
  }

  require(name: string): unknown {
    if (typeof name !== 'string') throw wrongType('id', 'of type string', name);
    return Module._load(name, this);
  }

  _compile(text: string, filename: string): unknown {
    const source = text.replace(/^\uFEFF?(#!)?/, (_, mark) => (mark ? '//' : ''));
    let body: (dynamicImport: Harness[3]) => (...args: unknown[]) => unknown;
    try {
      body = evaluate(`(${DYNAMIC_IMPORT})=>${Module.wrap(withDynamicImport(source))}`, filename);
    } catch (error) {
      if (!(error instanceof SyntaxError)) throw error;
      const mayBeModule =
        declaredFormat(filename) !== 'commonjs' && (hasModuleSyntax(source) || /\bawait\b/.test(source));
      if (mayBeModule) return void (this.exports = esm.requireModule(filename, source));
      throw located(error, source, filename);
    }
    return body(esm.importFrom(filename)).call(
      this.exports,
      this.exports,
      requireOf(this),
      this,
      filename,
      parentOf(filename),
    );
  }
}

export function requireOf(module: Module): Require {
  const resolve = (name: string, options?: { paths?: string[] }): string =>
    Module._resolveFilename(name, module, false, options);
  return Object.assign((name: string) => module.require(name), {
    resolve: Object.assign(resolve, { paths: (name: string) => Module._resolveLookupPaths(name, module) }),
    main: Module.main,
    extensions: Module._extensions,
    cache: Module._cache,
  });
}

export function moduleBuiltin(): object {
  return Object.assign(Module, {
    builtinModules: builtinNames(),
    constants: { compileCacheStatus: { FAILED: 0, ENABLED: 1, ALREADY_ENABLED: 2, DISABLED: 3 } },
    enableCompileCache: () => ({ status: 3 }),
    getCompileCacheDir: () => undefined,
    flushCompileCache() {},
    findSourceMap: () => undefined,
    register(specifier: unknown, parent: unknown) {
      // These teach Node TypeScript, which it knows here.
      if (!/\b(tsx|ts-node)\//.test(JSON.stringify([specifier, parent])))
        throw unavailable('module.register');
    },
    ...missing('module', 'SourceMap runMain findPackageJSON'),
  });
}
