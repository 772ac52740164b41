import { Buffer } from 'buffer';
import { fileURLToPath, pathToFileURL } from 'unenv/node/url';
import { parentOf } from '@/base/paths';
import { coded } from '@/sandbox/node/errors';
import { later } from '@/sandbox/node/loop';
import { esm, Module } from './commonjs';
import { SourceRecord, SyntheticRecord, type Factory, type ModuleRecord } from './records';
import { builtin, isBuiltin } from './registry';
import { adviceOn, packageAround, resolveFile, TYPED, withStandIn } from './resolve';
import { exportsOf, isModule, translationOf } from './sources';
import { evaluate } from './stack';
import { translate, type Harness, type Translation } from './translate';

const { URL } = globalThis;
const ENDINGS = ['.js', '.json', '.node'];

const records = new Map<string, ModuleRecord>();
let mainUrl: string | undefined;

const urlOf = (file: string): string => pathToFileURL(file).href;
const fileOf = (url: string): string => (url.startsWith('file:') ? fileURLToPath(url) : '/');

/** `mustExist` is false for `import.meta.resolve`, which only computes a relative address. */
export function resolveUrl(specifier: string, parent: string, mustExist = true): string {
  if (isBuiltin(specifier)) return specifier.replace(/^(node:)?/, 'node:');
  if (specifier.startsWith('node:'))
    throw coded('ERR_UNKNOWN_BUILTIN_MODULE', `No such built-in module: ${specifier}`);
  if (specifier.startsWith('data:')) return specifier;
  const url = /^(\/|\.\.?(\/|$)|[a-z][a-z\d+.-]*:)/i.test(specifier) ? new URL(specifier, parent) : undefined;
  if (url && url.protocol !== 'file:')
    throw coded(
      'ERR_UNSUPPORTED_ESM_URL_SCHEME',
      `Only URLs with a scheme in: file, data, and node are supported by the default ESM loader. Received protocol '${url.protocol}'`,
    );
  if (url && !mustExist) return url.href;
  const [name, from] = [url ? fileOf(url.href) : specifier, fileOf(parent)];
  const file = resolveFile(name, { syntax: 'import', from, endings: ENDINGS });
  if (file) return urlOf(withStandIn(file)) + (url ? url.search + url.hash : '');
  const error = coded(
    'ERR_MODULE_NOT_FOUND',
    `Cannot find ${url ? 'module' : 'package'} '${name}' imported from ${from}${adviceOn(from)}`,
  );
  throw Object.assign(error, url && { url: url.href });
}

function importer(parent: string): Harness[3] {
  return async (specifier, options) => {
    const name = String(specifier);
    await new Promise<void>((resolve) => later(() => resolve()));
    const record = linked(
      recordAt(
        resolveUrl(name, parent),
        parent,
        (options as { with?: Record<string, string> } | undefined)?.with,
      ),
    );
    await record.evaluate();
    return record.namespace;
  };
}

function sourceRecord(url: string, { code, ...translation }: Translation): SourceRecord {
  const filename = fileOf(url);
  const meta = (): object =>
    Object.assign(Object.create(null) as object, {
      dirname: parentOf(filename),
      filename,
      main: url === mainUrl,
      resolve: (specifier: string) => resolveUrl(specifier, url, false),
      url,
    });
  // TypeScript that is meant to be compiled to CommonJS uses its names beside `import`.
  const isMixed =
    TYPED.test(filename) && !filename.endsWith('.mts') && packageAround(filename)?.manifest.type !== 'module';
  const scope = isMixed
    ? { require: Module.createRequire(filename), __filename: filename, __dirname: parentOf(filename) }
    : {};
  const factory = evaluate<(...values: unknown[]) => Factory>(
    `(${Object.keys(scope).join()})=>${code}`,
    url.startsWith('data:') ? 'data:' : url,
  );
  return new SourceRecord(url, translation, factory(...Object.values(scope)), {
    meta,
    dynamicImport: importer(url),
  });
}

function namesOfCommonJs(file: string, seen = new Set<string>()): string[] {
  if (seen.has(file) || !/\.c?[jt]s$/.test(file)) return [];
  seen.add(file);
  const { exports, reexports } = exportsOf(file);
  const further = reexports.flatMap((name) => {
    try {
      return namesOfCommonJs(Module._resolveFilename(name, Module.at(file)), seen);
    } catch {
      // That branch of the file may never run.
      return [];
    }
  });
  return [...exports, ...further];
}

function wrapping(url: string, names: string[], load: () => unknown): SyntheticRecord {
  return new SyntheticRecord(url, [...names, 'default'], (values) => {
    const whole = load();
    for (const name of names) {
      try {
        if (Object.hasOwn(Object(whole) as object, name) || url.startsWith('node:'))
          values.set(name, Reflect.get(whole as object, name));
      } catch {
        // Node leaves out a getter that throws.
      }
    }
    values.set('default', whole);
  });
}

function makeRecord(url: string, parent: string, attributes?: Record<string, string>): ModuleRecord {
  if (url.startsWith('node:')) return wrapping(url, Object.keys(builtin(url) ?? {}), () => builtin(url));
  if (url.startsWith('data:')) {
    const [, type = '', data = ''] = /^data:([^,]*),(.*)/s.exec(url) ?? [];
    const text = type.endsWith(';base64') ? Buffer.from(data, 'base64').toString() : decodeURIComponent(data);
    return type.startsWith('application/json')
      ? wrapping(url, [], () => JSON.parse(text))
      : sourceRecord(url, translate(text, 'data:'));
  }
  const file = fileOf(url);
  const ending = /\.[^./]+$/.exec(file)?.[0] ?? '.js';
  if (ending === '.json' && attributes?.type !== 'json' && !TYPED.test(fileOf(parent)))
    throw coded(
      'ERR_IMPORT_ATTRIBUTE_MISSING',
      `Module "${url}" needs an import attribute of "type: json"`,
      TypeError,
    );
  if (ending === '.json') return wrapping(url, [], () => Module._load(file));
  if (!/^\.[cm]?js$/.test(ending) && !TYPED.test(ending))
    throw coded('ERR_UNKNOWN_FILE_EXTENSION', `Unknown file extension "${ending}" for ${file}`, TypeError);
  return isModule(file)
    ? sourceRecord(url, translationOf(file))
    : wrapping(url, namesOfCommonJs(file), () => Module._load(file));
}

function recordAt(url: string, parent: string, attributes?: Record<string, string>): ModuleRecord {
  const record = records.get(url) ?? makeRecord(url, parent, attributes);
  records.set(url, record);
  return record;
}

function linked(root: ModuleRecord): ModuleRecord {
  const graph = new Set([root]);
  for (const record of graph) {
    if (record.status !== 'unlinked' || !(record instanceof SourceRecord)) continue;
    const { url, translation } = record;
    record.dependencies = translation.requests.map(({ specifier, attributes }) =>
      recordAt(resolveUrl(specifier, url), url, attributes),
    );
    for (const dependency of record.dependencies) graph.add(dependency);
  }
  root.link();
  return root;
}

function recordOfFile(file: string, source?: string): ModuleRecord {
  const url = urlOf(file);
  if (!records.has(url))
    records.set(url, sourceRecord(url, source === undefined ? translationOf(file) : translate(source, file)));
  return linked(records.get(url) as ModuleRecord);
}

/** Runs the program's first file, or `source` in its name. */
export function runModule(file: string, source?: string): Promise<void> | undefined {
  mainUrl = urlOf(file);
  return recordOfFile(file, source).evaluate();
}

/** Makes what was imported from Node's own modules follow what a program has since put there. */
export function syncBuiltinESMExports(): void {
  for (const [url, record] of records) {
    if (!url.startsWith('node:') || !(record instanceof SyntheticRecord)) continue;
    for (const name of record.values.keys())
      if (name !== 'default') record.values.set(name, Reflect.get(builtin(url) ?? {}, name));
  }
}

export const importFrom = (file: string): Harness[3] =>
  importer(file.startsWith('file:') ? file : urlOf(file));

esm.importFrom = importFrom;
esm.requireModule = (file, source) => {
  const record = recordOfFile(file, source);
  if (record.hasAwait())
    throw coded(
      'ERR_REQUIRE_ASYNC_MODULE',
      `require() cannot be used on an ESM graph with top-level await. Use import() instead. Requiring ${file}`,
    );
  void record.evaluate();
  const { namespace } = record;
  if ('module.exports' in namespace) return namespace['module.exports'];
  if (!('default' in namespace) || '__esModule' in namespace) return namespace;
  // Compiled code finds the default export by this mark.
  return Object.create(null, {
    ...Object.getOwnPropertyDescriptors(namespace),
    __esModule: { value: true, enumerable: true },
  }) as object;
};
