import { z } from 'zod';
import { defineUserOperation } from '@/core/operations/operation';
import { TRASH_KINDS } from '@/features/work/contract';
import { atomically } from '@/store/db';
import { PURGES } from './purge';
import { eraseTraces, type Erased } from './traces';

const purgeTrash = defineUserOperation({
  name: 'purge_trash',
  description: 'Erase things in the trash for good. No file in any folder is touched.',
  input: z.object({ items: z.array(z.object({ kind: z.enum(TRASH_KINDS), id: z.string() })).min(1) }),
  risk: 'destructive',
  async run({ items }, context) {
    await atomically(context.db, async () => {
      const erased: Erased = { records: new Map(), hashes: new Set() };
      for (const { kind, id } of items) await PURGES[kind](context, id, erased);
      await eraseTraces(context.db, erased);
    });
  },
});

export const trashOperations = [purgeTrash] as const;
