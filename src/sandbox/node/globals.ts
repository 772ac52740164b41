import { Buffer } from 'buffer';
import { Console } from './builtins/console';
import { fetch } from './builtins/http/fetch';
import { Request, Response } from './builtins/http/web-messages';
import { MessageChannel, MessagePort } from './builtins/ports';
import { onRejection, process } from './builtins/process';
import { PROCESSORS } from './builtins/os';
import { timers } from './builtins/timers';
import { assertFunction, type Callback } from './errors';
import { LANGUAGE_GLOBALS, WEB_GLOBALS } from './global-names';
import { holding, hooks, nextTick } from './loop';
import { importFrom } from './modules/esm';
import { builtin } from './modules/registry';
import { resolveFile } from './modules/resolve';
import { aliasesOf } from './modules/tsconfig';
import { callSites, nameCallSites } from './modules/stack';
import { withDynamicImport } from './modules/translate';
import { VERSION, whole } from './system';

const scope = globalThis as unknown as Record<string, unknown>;

/** Packages tell a worker from Node by `self`, `postMessage` and the like. The frame is the seal, not this. */
function hideBrowser(): void {
  const kept = Object.fromEntries(
    WEB_GLOBALS.filter((name) => name in scope).map((name) => [name, scope[name]]),
  );
  const own = new Set([...LANGUAGE_GLOBALS, 'globalThis', 'constructor']);
  const shared: unknown[] = [Object.prototype, EventTarget.prototype];
  for (let holder: object = scope; !shared.includes(holder); holder = Object.getPrototypeOf(holder) as object)
    for (const name of Object.getOwnPropertyNames(holder))
      if (!own.has(name)) Reflect.deleteProperty(holder, name);
  define(kept);
  // Every event target inherits these, so they can only be covered.
  define(Object.fromEntries(Object.keys(EventTarget.prototype).map((name) => [name, undefined])));
}

function define(values: Record<string, unknown>, enumerable = false): void {
  for (const [name, value] of Object.entries(values))
    Object.defineProperty(scope, name, { value, enumerable, writable: true, configurable: true });
}

/** The process must not end while the browser works on one of these. */
function holdForBrowser(): void {
  const waits: [object | undefined, string[]][] = [
    [WebAssembly, ['compile', 'instantiate']],
    [Blob.prototype, ['text', 'arrayBuffer', 'bytes']],
    ...[Request, Response].map(({ prototype }): [object, string[]] => [
      prototype,
      ['text', 'json', 'arrayBuffer', 'bytes', 'blob', 'formData'],
    ]),
    [globalThis.SubtleCrypto?.prototype, Object.keys(globalThis.SubtleCrypto?.prototype ?? {})],
  ];
  for (const [holder = {}, names] of waits) {
    for (const name of names.filter((one) => one in holder)) {
      const apply = (...args: Parameters<typeof Reflect.apply>): unknown =>
        holding(Reflect.apply(...args) as Promise<unknown>);
      Reflect.set(holder, name, new Proxy(Reflect.get(holder, name) as Callback, { apply }));
    }
  }
}

/** Packages hide `import()` from their bundler in `new Function`. */
function reachImportInFunctions(): void {
  const KEY = 'deskhand.import';
  const compile = (Native: FunctionConstructor, args: unknown[], target = Native): object => {
    const source = args.length > 0 ? String(args.at(-1)) : '';
    if (!source.includes('import')) return Reflect.construct(Native, args, target) as object;
    const caller =
      callSites()
        .map((site) => site.getFileName())
        .find((name) => /^(\/|file:)/.test(name ?? '')) ?? whole('[eval]');
    const rewritten = withDynamicImport(source, `Function[Symbol.for('${KEY}')](${JSON.stringify(caller)})`);
    return Reflect.construct(Native, [...args.slice(0, -1), rewritten], target) as object;
  };
  const Native = Function;
  const proxy: FunctionConstructor = new Proxy(Native, {
    apply: (_, __, args) => compile(Native, args),
    construct: (_, args, target) =>
      compile(Native, args, target === proxy ? Native : (target as FunctionConstructor)),
  });
  Object.defineProperty(Native, Symbol.for(KEY), { value: importFrom });
  Object.defineProperty(Native.prototype, 'constructor', { value: proxy });
  define({ Function: proxy });
}

/** A browser's function refuses any `this` but the global. */
const free = <Work extends (...args: never[]) => unknown>(work: Work): Work =>
  Object.defineProperty(work.bind(globalThis), 'name', { value: work.name }) as Work;

export function becomeNode(): void {
  addEventListener(
    'unhandledrejection',
    (event) => (event.preventDefault(), onRejection(event.reason, event.promise)),
  );
  addEventListener('rejectionhandled', ({ promise }) =>
    nextTick(() => process.emit('rejectionHandled', promise)),
  );
  addEventListener('error', (event) => (event.preventDefault(), hooks.onError(event.error)));
  const microtask = free(queueMicrotask);
  const plain = {
    atob: free(atob),
    btoa: free(btoa),
    structuredClone: free(structuredClone),
    performance,
    crypto,
  };
  hideBrowser();
  nameCallSites();
  holdForBrowser();
  reachImportInFunctions();
  const navigator = {
    hardwareConcurrency: PROCESSORS,
    language: 'en-US',
    languages: ['en-US'],
    platform: 'linux',
    userAgent: `Node.js/${parseInt(VERSION)}`,
  };
  define(
    {
      ...plain,
      ...timers,
      navigator,
      global: globalThis,
      queueMicrotask: (work: unknown) => (assertFunction(work), microtask(work)),
      fetch,
    },
    true,
  );
  // Looked up for each line, so that a program can replace `process.stdout.write`.
  const sink = (name: 'stdout' | 'stderr'): { write: (text: string) => unknown } => ({
    write: (text) => process[name].write(text),
  });
  define({
    process,
    Buffer,
    Request,
    Response,
    MessageChannel,
    MessagePort,
    console: Object.assign(new Console(sink('stdout'), sink('stderr')), { Console }),
  });
  Object.assign(process, { getBuiltinModule: builtin });
  // For the stand-in of Vite.
  Object.defineProperty(process, Symbol.for('deskhand.aliases'), {
    value: (name: string, from: string) => aliasesOf(name, from, resolveFile),
  });
}
