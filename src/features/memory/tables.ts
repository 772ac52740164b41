import type { Table } from 'dexie';
import { z } from 'zod';
import { editsOfFormat1 } from '@/store/edits';
import { edits, link, text } from '@/store/shapes';
import { defineTable } from '@/store/table';
import type { Memory } from './contract';

declare module '@/store/db' {
  interface Db {
    memories: Table<Memory, string>;
  }
}

/** `first`, and then the lines of `second` that it lacks. */
function joinLines(first: string, second: string): string {
  const known = new Set(first.split('\n'));
  return [first, ...second.split('\n').filter((line) => !known.has(line))].join('\n').trim();
}

/** A proposal is a whole text, so it has to take in the lines that it has not seen, or approving it would drop them. */
function proposalOn(joined: string, { text: base, proposal }: Memory): string | undefined {
  if (!proposal) return undefined;
  const proposed = proposal.text.split('\n');
  const dropped = base.split('\n').filter((line) => line && !proposed.includes(line));
  const kept = joined.split('\n').filter((line) => !dropped.includes(line));
  return joinLines(kept.join('\n'), proposal.text);
}

function keepBoth(later: Memory, earlier: Memory): [Memory] {
  const joined = joinLines(earlier.text, later.text);
  const [first, second] = [earlier, later].flatMap((memory) => proposalOn(joined, memory) ?? []);
  const proposed = first === undefined ? joined : joinLines(first, second ?? '');
  const proposal =
    proposed === joined ? undefined : { ...(later.proposal ?? earlier.proposal), text: proposed };
  return [{ ...later, text: joined, proposal }];
}

export const memoryTables = [
  defineTable('memories', {
    indexes: 'id, proposal.chatId',
    erasedWith: { projectId: 'projects' },
    erasure: {
      final: true,
      isWrittenBy: ({ id, title, projectId }, operation, input) =>
        operation.endsWith('_memory') &&
        (input.id === id ||
          (input.id === undefined &&
            (typeof input.title === 'string' ? input.title : '').trim().toLowerCase() ===
              title.toLowerCase() &&
            [undefined, projectId].some((scope) => input.project_id === scope))),
    },
    copies: {
      shape: z.object({
        id: text,
        projectId: link,
        title: text,
        text,
        proposal: z.object({ text }).optional(),
        edits,
      }),
      merge: keepBoth,
      fromBackup: {
        disarm: (memory, own) => (memory.text === (own?.text ?? '') ? memory : null),
        describe: (memory) => ({ effect: 'instructs', title: memory.title, text: memory.text }),
      },
    },
    fork: 'skip',
    // A row with nothing but a proposal has seen no text, so it can replace none.
    migrations: { 2: { row: (row) => ({ ...row, edits: row.text ? editsOfFormat1(row.updatedAt) : {} }) } },
  }),
];
