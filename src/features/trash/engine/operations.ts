import { z } from 'zod';
import { defineUserOperation } from '@/core/operations/operation';
import { TRASH_KINDS } from '@/features/work/contract';
import { erase, erasing, type Roots } from '@/store/erase';

const purgeTrash = defineUserOperation({
  name: 'purge_trash',
  description: 'Erase things in the trash for good. No file in any folder is touched.',
  input: z.object({ items: z.array(z.object({ kind: z.enum(TRASH_KINDS), id: z.string() })).min(1) }),
  risk: 'destructive',
  run: ({ items }, context) =>
    erasing(context, async () => {
      const roots: Roots = {};
      for (const { kind, id } of items) {
        const table = `${kind}s` as const;
        // Another tab may have restored or purged it since the user saw it.
        if (typeof (await context.db[table].get(id))?.deletedAt === 'number') (roots[table] ??= []).push(id);
      }
      await erase(context, roots);
    }),
});

export const trashOperations = [purgeTrash] as const;
