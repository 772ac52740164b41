/**
 * Jest gives each test file a new realm, and a worker has only one. So whatever a file did to `Date.now`,
 * `Array.prototype` and the like is taken back before the next file starts.
 */
import { LANGUAGE_GLOBALS } from './global-names';
import { callSites, isOwnError } from './modules/stack';

const { defineProperty, deleteProperty, getOwnPropertyDescriptor, ownKeys } = Reflect;

let pristine: [holder: object, members: Map<PropertyKey, PropertyDescriptor>][] | undefined;

const isForTestFile = (): boolean =>
  callSites()
    .slice(0, 8)
    .some((site) => /jest[-/]environment-/.test(site.getFileName() ?? ''));

/** The files that were run in a test file's context. */
const inContext = new Set<string>();

export function noteRunInContext(filename: string): void {
  if (pristine) inContext.add(filename);
}

/**
 * Natively an error of Node's own comes from the process's realm, so to a test it is no `instanceof Error`. A test
 * that expects otherwise fails there, and must not pass here.
 */
function setErrorsApart(): void {
  const isInstance = Function.prototype[Symbol.hasInstance];
  const kinds = new Set<unknown>([Error, TypeError, RangeError, SyntaxError, ReferenceError, URIError]);
  const isNodes = (error: Error & { code?: unknown }): boolean =>
    error instanceof DOMException || error.code === 'ERR_ASSERTION' || isOwnError(error);
  function hasInstance(this: unknown, value: unknown): boolean {
    if (!isInstance.call(this, value)) return false;
    if (!kinds.has(this) || !isNodes(value as Error)) return true;
    return !inContext.has(callSites()[1]?.getFileName() ?? '');
  }
  defineProperty(Error, Symbol.hasInstance, { value: hasInstance, configurable: true });
}

/** Call it whenever a context is made. */
export function refreshRealm(): void {
  if (!isForTestFile()) return;
  if (!pristine) setErrorsApart();
  const holders = LANGUAGE_GLOBALS.filter((name) => name !== 'console')
    .map((name) => Reflect.get(globalThis, name) as { prototype?: object } | undefined)
    .flatMap((value) => [value, value?.prototype])
    .filter((value): value is object => Object(value) === value);
  pristine ??= holders.map((holder) => [
    holder,
    new Map(ownKeys(holder).map((key) => [key, getOwnPropertyDescriptor(holder, key) ?? {}])),
  ]);
  for (const [holder, members] of pristine) {
    for (const key of ownKeys(holder)) if (!members.has(key)) deleteProperty(holder, key);
    for (const [key, member] of members) defineProperty(holder, key, member);
  }
}
