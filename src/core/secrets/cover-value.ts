import type { KnownSecrets, Origin } from './known-secrets';

function isPlain(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && Object.getPrototypeOf(value) === Object.prototype;
}

/** Every string in a value, one to a line. */
export function stringsIn(value: unknown): string {
  if (typeof value === 'string') return value;
  return Array.isArray(value) || isPlain(value) ? Object.values(value).map(stringsIn).join('\n') : '';
}

/** A copy of a record with its strings covered. */
export async function coverValue<T>(secrets: KnownSecrets, value: T, origin: Origin): Promise<T> {
  function cover(part: unknown): unknown {
    if (typeof part === 'string') return secrets.hide(part);
    if (Array.isArray(part)) return part.map(cover);
    return isPlain(part)
      ? Object.fromEntries(Object.entries(part).map(([name, field]) => [name, cover(field)]))
      : part;
  }
  await secrets.learn(stringsIn(value), origin);
  return cover(value) as T;
}
