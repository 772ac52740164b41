/**
 * Jest gives each test file a new realm, and a worker has only one. So whatever a file did to `Date.now`,
 * `Array.prototype` and the like is taken back before the next file starts.
 */
import { LANGUAGE_GLOBALS } from './global-names';
import { callSites } from './modules/stack';

const { defineProperty, deleteProperty, getOwnPropertyDescriptor, ownKeys } = Reflect;

let pristine: [holder: object, members: Map<PropertyKey, PropertyDescriptor>][] | undefined;

const isForTestFile = (): boolean =>
  callSites()
    .slice(0, 8)
    .some((site) => /jest[-/]environment-/.test(site.getFileName() ?? ''));

/** Call it whenever a context is made. */
export function refreshRealm(): void {
  if (!isForTestFile()) return;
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
