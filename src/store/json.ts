import { fromBase64, toBase64 } from '@exodus/bytes/base64.js';

const ARRAYS = { $bytes: Uint8Array, $floats: Float32Array };

function isPlain(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** JSON with sorted keys, so that equal records have equal text. Typed arrays become `{"$bytes": base64}`. */
export function toJson(value: unknown): string {
  return JSON.stringify(value ?? null, (_key, part: unknown) => {
    if (!isPlain(part)) return part;
    for (const [tag, type] of Object.entries(ARRAYS)) {
      if (part instanceof type) return { [tag]: toBase64(new Uint8Array(part.slice().buffer)) };
    }
    const fields = Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1));
    // A record's own `$` keys get a second one, so that no data can pass for a tag.
    return Object.fromEntries(fields.map(([key, field]) => [key.startsWith('$') ? `$${key}` : key, field]));
  });
}

export function fromJson(text: string): unknown {
  if (!text.includes('"$')) return JSON.parse(text);
  return JSON.parse(text, (_key, part: unknown) => {
    if (!isPlain(part)) return part;
    if (typeof part.$bytes === 'string') return fromBase64(part.$bytes).slice();
    if (typeof part.$floats === 'string') return new Float32Array(fromBase64(part.$floats).slice().buffer);
    return Object.fromEntries(Object.entries(part).map(([key, field]) => [key.replace(/^\$/, ''), field]));
  });
}
