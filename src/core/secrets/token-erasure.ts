import type { Bytes } from '@/base/entries';
import type { Store } from '@/store/store';
import type { Erased } from '@/store/table';
import { Literals } from './literals';
import { unitsOf } from './placeholders';

/** Its tokens, or rows that only repeat others. */
const UNCOUNTED = ['tokens', 'stamps', 'changes'];

function textIn(value: unknown): string {
  if (typeof value === 'string') return value;
  if (value instanceof Uint8Array) return unitsOf(value as Bytes).text;
  if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value)) return '';
  return Object.values(value).map(textIn).join('\n');
}

/** Forgets each token that the erased rows held or stood for, unless a row that stays does too. */
export async function dropUnusedTokens({ db }: Store, { rows, tables }: Erased): Promise<void> {
  const known = await db.tokens.toArray();
  if (known.length === 0) return;
  const placeholders = new Map(
    known.flatMap(({ token, placeholder }) =>
      [token, placeholder].map((form) => [form, placeholder] as const),
    ),
  );
  const forms = new Literals(placeholders.keys());
  const namedBy = (row: unknown): string[] =>
    forms.find(textIn(row)).flatMap(({ text }) => placeholders.get(text) ?? []);

  const unused = new Set([...rows.values()].flat().flatMap(namedBy));
  for (const name of tables.keys()) {
    if (unused.size === 0) return;
    if (UNCOUNTED.includes(name)) continue;
    await db.table(name).each((row) => namedBy(row).forEach((placeholder) => unused.delete(placeholder)));
  }
  await db.tokens.bulkDelete([...unused]);
}
