/**
 * A worker cannot make a second realm. A context is an object that stands in the scope chain in place of the
 * globals. It shares `Object`, `Array` and the like with the process.
 */
import { coded, missing, wrongType } from '@/sandbox/node/errors';
import { noteRunInContext, refreshRealm } from '@/sandbox/node/fresh-realm';
import { LANGUAGE_GLOBALS } from '@/sandbox/node/global-names';
import { importFrom } from '@/sandbox/node/modules/esm';
import {
  SourceRecord,
  SyntheticRecord,
  type Factory,
  type ModuleRecord,
} from '@/sandbox/node/modules/records';
import { evaluate, sourceUrl } from '@/sandbox/node/modules/stack';
import {
  declarationsOf,
  DYNAMIC_IMPORT,
  located,
  translate,
  withDynamicImport,
  type Harness,
} from '@/sandbox/node/modules/translate';
import { whole } from '@/sandbox/node/system';

type Context = Record<string, unknown>;
type Linker = (specifier: string, referrer: unknown, extra: object) => unknown;

interface Options {
  filename?: string;
  identifier?: string;
  lineOffset?: number;
  context?: Context;
  parsingContext?: Context;
  importModuleDynamically?: Linker | symbol;
  initializeImportMeta?: (meta: object, module: unknown) => void;
}

const constants = {
  DONT_CONTEXTIFY: Symbol('vm_context_no_contextify'),
  USE_MAIN_CONTEXT_DEFAULT_LOADER: Symbol('vm_dynamic_import_main_context_default'),
};
const language = Object.getOwnPropertyDescriptors(globalThis);
const contexts = new WeakSet<object>();

/** Here it would give the process's global. Coverage counters and many libraries find their context this way. */
const FINDS_GLOBAL = /(?<![\w$.])(?:new )?Function\((['"])return this;?\1\)\(\)/g;

/** Hides the process's own globals from a context that lacks them. */
const curtain = new Proxy({}, { has: (_, name) => name in globalThis, get: () => undefined });

/** Its `eval` is the true one whatever the context holds, and is direct, so the code sees the scopes around it. */
const runWithin = evaluate<(...args: unknown[]) => unknown>(
  '(function (__curtain, __context, __helpers) { with (__curtain) with (__context) with (__helpers) return eval(__source); })',
  'node:internal/vm',
);

function createContext(object: Context | symbol = {}): Context {
  const context = typeof object === 'symbol' ? {} : object;
  if (contexts.has(context)) return context;
  refreshRealm();
  for (const name of [...LANGUAGE_GLOBALS, 'globalThis']) {
    const usual = language[name];
    if (usual && !(name in context))
      Object.defineProperty(
        context,
        name,
        name === 'globalThis'
          ? { ...usual, value: context }
          : { ...usual, ...(name === 'Function' && { value: Function }) },
      );
  }
  contexts.add(context);
  return context;
}

function importerOf(
  { filename = 'evalmachine', importModuleDynamically: hook }: Options,
  referrer?: unknown,
): Harness[3] {
  if (typeof hook === 'symbol') return importFrom(whole(filename));
  return async (specifier, options) => {
    if (!hook)
      throw coded(
        'ERR_VM_DYNAMIC_IMPORT_CALLBACK_MISSING',
        'A dynamic import callback was not specified.',
        TypeError,
      );
    const found = await hook(
      String(specifier),
      referrer,
      (options as { with?: object } | undefined)?.with ?? {},
    );
    return found instanceof VmModule ? found.namespace : found;
  };
}

function run(source: string, options: Options, context?: Context, referrer?: unknown): unknown {
  const { filename = 'evalmachine.<anonymous>', lineOffset = 0 } = options;
  const code = '\n'.repeat(Math.max(0, lineOffset)) + withDynamicImport(source.replace(/^#!/, '//'));
  if (!context && !code.includes(DYNAMIC_IMPORT)) return evaluate(code, filename);
  if (context) noteRunInContext(filename);
  const helpers = {
    __proto__: null,
    eval: language.eval?.value as unknown,
    __source:
      (context ? code.replace(FINDS_GLOBAL, (idiom) => 'globalThis'.padEnd(idiom.length)) : code) +
      sourceUrl(filename),
    [DYNAMIC_IMPORT]: importerOf(options, referrer),
  };
  return runWithin.call(
    context ?? globalThis,
    context ? curtain : Object.create(null),
    context ?? Object.create(null),
    helpers,
  );
}

const optionsOf = (options?: string | Options): Options =>
  typeof options === 'string' ? { filename: options } : (options ?? {});
/** A module in its wrapper, which declares nothing. */
const isWrapped = (source: string): boolean => /^\s*(['"]use strict['"];\s*)?(async\s*)?\(/.test(source);

class Script {
  readonly #source: string;
  readonly #options: Options;
  readonly #declared: ReturnType<typeof declarationsOf>;

  constructor(source: unknown, options?: string | Options) {
    [this.#source, this.#options] = [String(source), optionsOf(options)];
    this.#declared =
      isWrapped(this.#source) || /^[\w$]*$/.test(this.#source) ? [] : declarationsOf(this.#source);
  }

  runInThisContext(): unknown {
    return this.#run();
  }

  runInContext(context: Context): unknown {
    if (!contexts.has(context)) throw wrongType('contextifiedObject', 'an vm.Context', context);
    return this.#run(context);
  }

  runInNewContext(object?: Context): unknown {
    return this.#run(createContext(object));
  }

  #run(context?: Context): unknown {
    // A `var` is assigned through the context if that has its name. The other kinds are copied there at the end.
    for (const { name, isVariable } of this.#declared)
      if (context && isVariable && !(name in context)) context[name] = undefined;
    const copies = this.#declared
      .filter(({ isVariable }) => !isVariable)
      .map(({ name }) => `globalThis.${name} = ${name}`);
    const tail = context && copies.length > 0 ? `\n;var {} = [${copies.join()}];` : '';
    try {
      return run(this.#source + tail, this.#options, context, this);
    } catch (error) {
      const isOwn = error instanceof SyntaxError && isWrapped(this.#source);
      throw isOwn ? located(error, this.#source, this.#options.filename ?? 'evalmachine.<anonymous>') : error;
    }
  }
}

function compileFunction(source: string, names: string[] = [], options: Options = {}): unknown {
  try {
    return run(
      `(function (${names.join(', ')}) {${source.replace(/^#!/, '//')}\n})`,
      options,
      options.parsingContext,
    );
  } catch (error) {
    throw error instanceof SyntaxError ? located(error, source, options.filename ?? '') : error;
  }
}

let lastModule = 0;

class VmModule {
  readonly identifier: string;
  readonly context?: Context;
  protected record!: ModuleRecord;
  private linking?: Promise<VmModule[]>;

  constructor({ identifier = `vm:module(${lastModule++})`, context }: Options) {
    [this.identifier, this.context] = [identifier, context];
  }

  get namespace(): object {
    return this.record.namespace;
  }

  get status(): string {
    return this.record.status === 'unlinked' && this.linking ? 'linking' : this.record.status;
  }

  get error(): unknown {
    return this.record.error;
  }

  get dependencySpecifiers(): string[] {
    return this.requests.map(({ specifier }) => specifier);
  }

  private get requests(): SourceRecord['translation']['requests'] {
    return this.record instanceof SourceRecord ? this.record.translation.requests : [];
  }

  async link(linker: Linker): Promise<void> {
    const graph = new Set<VmModule>([this]);
    for (const module of graph) {
      module.linking ??= Promise.all(
        module.requests.map(
          async ({ specifier, attributes }) =>
            (await linker(specifier, module, { attributes, assert: attributes })) as VmModule,
        ),
      );
      const dependencies = await module.linking;
      module.record.dependencies = dependencies.map(({ record }) => record);
      for (const dependency of dependencies)
        if (dependency.record.status === 'unlinked') graph.add(dependency);
    }
    this.record.link();
  }

  async evaluate(): Promise<void> {
    await this.record.evaluate();
  }
}

class SourceTextModule extends VmModule {
  constructor(source: string, options: Options = {}) {
    super(options);
    const { code, ...translation } = translate(source, this.identifier);
    const meta = (): object => {
      const made = Object.create(null) as object;
      options.initializeImportMeta?.(made, this);
      return made;
    };
    const factory = run(code, { filename: this.identifier }, this.context) as Factory;
    this.record = new SourceRecord(this.identifier, translation, factory, {
      meta,
      dynamicImport: importerOf(options, this),
    });
  }
}

class SyntheticModule extends VmModule {
  constructor(names: string[], fill: (this: SyntheticModule) => void, options: Options = {}) {
    super(options);
    this.record = new SyntheticRecord(this.identifier, names, () => fill.call(this));
  }

  setExport(name: string, value: unknown): void {
    (this.record as SyntheticRecord).values.set(name, value);
  }
}

export function vmBuiltin(withModules: boolean): object {
  return {
    Script,
    constants,
    createContext,
    compileFunction,
    isContext: (object: object) => contexts.has(object),
    createScript: (source: string, options?: Options) => new Script(source, options),
    runInThisContext: (source: string, options?: Options) => new Script(source, options).runInThisContext(),
    runInContext: (source: string, context: Context, options?: Options) =>
      new Script(source, options).runInContext(context),
    runInNewContext: (source: string, object?: Context, options?: Options) =>
      new Script(source, options).runInNewContext(object),
    ...(withModules && { Module: VmModule, SourceTextModule, SyntheticModule }),
    ...missing('vm', 'measureMemory'),
  };
}
