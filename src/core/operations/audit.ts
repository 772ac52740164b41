import { clip } from '@/base/text';
import type { KnownSecrets } from '@/core/secrets/known-secrets';

const MAX_STRING_LENGTH = 500;
/** A token that the cut would go through is recognised only whole. */
const SCANNED_LENGTH = MAX_STRING_LENGTH + 8000;
const MAX_ITEMS = 50;
export const SECRET_FIELD = /key$|token$|secret|passphrase|password|authorization|headers/i;

function shorten(input: unknown, change: (text: string) => string): string {
  return JSON.stringify(input ?? null, (field, value: unknown) => {
    if (SECRET_FIELD.test(field)) return '[hidden]';
    if (typeof value === 'string') return change(value.slice(0, SCANNED_LENGTH));
    if (Array.isArray(value) && value.length > MAX_ITEMS) return [...value.slice(0, MAX_ITEMS), '…'];
    return ArrayBuffer.isView(value) ? `[${value.byteLength} bytes]` : value;
  });
}

/** An input as the audit keeps it: no secrets, and no whole files. */
export async function auditInput(input: unknown, secrets: KnownSecrets): Promise<string> {
  const texts: string[] = [];
  shorten(input, (text) => (texts.push(text), ''));
  await secrets.learn(texts.join('\n'), 'user');
  return shorten(input, (text) => {
    const hidden = secrets.hide(text);
    return hidden.length > MAX_STRING_LENGTH ? `${clip(hidden, MAX_STRING_LENGTH)}…` : hidden;
  });
}
