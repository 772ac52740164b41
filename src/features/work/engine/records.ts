import { z } from 'zod';
import { DeskhandError } from '@/base/errors';
import type { WorkRecord } from '@/features/work/contract';
import type { Store } from '@/store/store';

export const idInput = z.object({ id: z.string() });
export const titleInput = z.string().trim().min(1).max(300);
export const markdownInput = z.string().max(100_000).describe('Markdown');
/** A tool's null counts as left out, so it is the empty string that takes a link away. */
export const linkInput = z
  .string()
  .transform((id) => id || null)
  .describe('An id, or empty for none');

export function newRecord({ newId, now }: Store): WorkRecord {
  return { id: newId(), deletedAt: null, createdAt: now(), updatedAt: now() };
}

export function withChanges<T extends WorkRecord>({ now }: Store, record: T, changes: Partial<T>): T {
  const given = Object.entries(changes).filter(([, value]) => value !== undefined);
  return { ...record, ...Object.fromEntries(given), updatedAt: now() };
}

/** Unwraps a record that has to exist, and be out of the trash. */
export function live<T extends WorkRecord>(record: T | undefined, kind: 'project' | 'idea' | 'task'): T {
  if (!record)
    throw new DeskhandError('missing_record', `No ${kind} has that id. Find it with list_${kind}s.`);
  if (record.deletedAt === null) return record;
  throw new DeskhandError('in_trash', `That ${kind} is in the trash. Restore it first.`);
}

export const pageInput = z.object({
  query: z.string().max(300).default('').describe('Text to look for'),
  offset: z.int().min(0).default(0),
});

const PAGE_SIZE = 50;

export function mentions(query: string, ...texts: string[]): boolean {
  return texts.some((text) => text.toLowerCase().includes(query.toLowerCase()));
}

export function pageOf<T>(all: T[], offset: number, line: (item: T) => string): { items: T[]; text: string } {
  const items = all.slice(offset, offset + PAGE_SIZE);
  const next = offset + items.length;
  const more = next < all.length ? [`[${all.length - next} more. Go on with offset ${next}.]`] : [];
  return { items, text: [...items.map(line), ...more].join('\n') || 'None.' };
}

/** Markdown, without the sections that are empty. */
export function sections(parts: Record<string, string | string[] | null | undefined>): string {
  return Object.entries(parts)
    .map(([heading, body]) => [
      heading,
      Array.isArray(body) ? body.map((item) => `- ${item}`).join('\n') : body,
    ])
    .filter(([, body]) => body?.trim())
    .map(([heading, body]) => `## ${heading}\n\n${body}`)
    .join('\n\n');
}
