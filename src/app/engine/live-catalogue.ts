import { liveQuery } from 'dexie';
import type { Catalogue, Operation } from '@/core/operations/operation';
import type { Db } from '@/store/db';
import { catalogue as builtIn, hooks } from './catalogue';

/** The built-in operations, and those that features make from stored rows. No call may be looked up before `ready`. */
export function openCatalogue(db: Db): { catalogue: Catalogue; ready: Promise<void> } {
  const catalogue = new Map(builtIn);
  const ready = new Promise<void>((resolve, reject) => {
    liveQuery(async () =>
      (await Promise.all(hooks.flatMap(({ operations }) => operations?.(db) ?? []))).flat(),
    ).subscribe({
      next(stored: Operation[]) {
        for (const name of catalogue.keys()) if (!builtIn.has(name)) catalogue.delete(name);
        for (const operation of stored)
          if (!catalogue.has(operation.name)) catalogue.set(operation.name, operation);
        resolve();
      },
      error: reject,
    });
  });
  return { catalogue, ready };
}
