/** Modules are compiled by `eval`, where a call site has no file name. This gives it the one that Node would. */

type Prepare = (error: Error, sites: NodeJS.CallSite[]) => unknown;

const RealError = Error;
// oxlint-disable-next-line no-eval -- This is how the program's modules are run.
const indirectEval = globalThis.eval;

/** V8 ignores a name that has a space or a quote in it. */
const ESCAPED = /[\s"']/g;
const names = new Map<string, string>();

export function sourceUrl(filename: string): string {
  const url = filename.replace(
    ESCAPED,
    (character) => `%${character.charCodeAt(0).toString(16).padStart(2, '0')}`,
  );
  if (url !== filename) names.set(url, filename);
  return `\n//# sourceURL=${url}`;
}

/** Runs code in the global scope, as the file of that name. */
export function evaluate<T>(code: string, filename: string): T {
  return indirectEval(code + sourceUrl(filename)) as T;
}

const NATIVE = Symbol('site');

class CallSite {
  declare readonly [NATIVE]: NodeJS.CallSite;

  constructor(site: NodeJS.CallSite) {
    Object.defineProperty(this, NATIVE, { value: site });
  }

  getFileName(): string | null {
    const url = this[NATIVE].getScriptNameOrSourceURL();
    return names.get(url ?? '') ?? url;
  }

  getScriptNameOrSourceURL(): string | null {
    return this.getFileName();
  }

  isEval(): boolean {
    return this[NATIVE].isEval() && !this.getFileName();
  }

  getEvalOrigin(): string | undefined {
    return this.isEval() ? this[NATIVE].getEvalOrigin() : undefined;
  }

  getFunctionName(): string | null {
    const name = this[NATIVE].getFunctionName();
    return name === 'eval' ? null : name;
  }

  toString(): string {
    const url = this[NATIVE].getScriptNameOrSourceURL() ?? '';
    const text = (this[NATIVE] as { toString: () => string })
      .toString()
      .replace(/^(async )?eval \((.*)\)$/, '$1$2')
      .replace(/^(\w+)\.eval /, '$1.<anonymous> ');
    return names.has(url) ? text.replace(url, () => names.get(url) ?? url) : text;
  }
}

const PASSED_ON =
  'getThis getTypeName getFunction getMethodName getLineNumber getColumnNumber getEnclosingLineNumber getEnclosingColumnNumber getPosition getPromiseIndex getScriptHash isToplevel isNative isConstructor isAsync isPromiseAll';
for (const name of PASSED_ON.split(' ') as 'getThis'[]) {
  const value = function (this: CallSite): unknown {
    return this[NATIVE][name]();
  };
  Object.defineProperty(CallSite.prototype, name, { value, writable: true, configurable: true });
}

/** The frames of this runtime tell a reader nothing. */
const OWN = 'node:internal/';

const format: Prepare = (error, sites) =>
  [
    RealError.prototype.toString.call(error),
    ...(sites as unknown as CallSite[]).map(String).filter((line) => !line.includes(OWN)),
  ].join('\n    at ');
const wrappers = new WeakSet<Prepare>();
const madeHere = new WeakSet<object>();

/** Whether this runtime made the error, where natively Node's own code would have. */
export function isOwnError(error: Error): boolean {
  // V8 works out a stack when it is first read.
  return error.stack !== undefined && madeHere.has(error);
}

function wrap(prepare: Prepare): Prepare {
  // Only V8's own call sites have this method on a prototype that cannot be changed.
  const isNative = (site: object): boolean =>
    Object.getOwnPropertyDescriptor(Object.getPrototypeOf(site) ?? {}, 'getFileName')?.configurable === false;
  const wrapper: Prepare = (error, sites) => {
    if (sites[0]?.getScriptNameOrSourceURL?.()?.startsWith(OWN)) madeHere.add(error);
    return prepare(
      error,
      sites.map((site) => (isNative(site) ? (new CallSite(site) as unknown as NodeJS.CallSite) : site)),
    );
  };
  wrappers.add(wrapper);
  return wrapper;
}

export function nameCallSites(): void {
  const usual = wrap(format);
  let current = usual;
  Object.defineProperty(RealError, 'prepareStackTrace', {
    configurable: true,
    get: () => current,
    set(prepare?: Prepare) {
      current = typeof prepare !== 'function' ? usual : wrappers.has(prepare) ? prepare : wrap(prepare);
    },
  });
}

/** Those of the caller, and of what called it. */
export function callSites(): NodeJS.CallSite[] {
  const limit = RealError.stackTraceLimit;
  RealError.stackTraceLimit = 20;
  const outer = Reflect.get(RealError, 'prepareStackTrace') as Prepare;
  const holder = { stack: [] as NodeJS.CallSite[] };
  RealError.prepareStackTrace = (_, sites) => sites;
  RealError.captureStackTrace(holder, callSites);
  const { stack } = holder;
  Object.assign(RealError, { prepareStackTrace: outer, stackTraceLimit: limit });
  return stack;
}
