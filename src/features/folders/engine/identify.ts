import { z } from 'zod';
import { found } from '@/base/errors';
import { wake } from '@/core/agent/runs';
import { directoryInput } from '@/core/operations/inputs';
import { defineUserOperation } from '@/core/operations/operation';
import type { FileStore } from '@/core/workspace/disk/disk';
import { identify } from '@/core/workspace/identity';
import { recoverChanges } from '@/core/workspace/journal/journal';
import { atomically } from '@/store/db';
import { assertNotMirror, knownAs } from './known-folders';

/** Finishes the writes, and goes on with the runs, that waited to be told which folder this is. */
async function carryOn(store: FileStore, identity: string): Promise<void> {
  const { db } = store;
  await recoverChanges(store);
  await atomically(db, async () => {
    for (const { chatId, state } of await db.runs.where('state.status').equals('paused').toArray())
      if ('failure' in state && state.failure.details?.identity === identity) await wake(store, chatId);
  });
}

export const identifyFolder = defineUserOperation({
  name: 'identify_folder',
  description:
    'Say which folder is the one that a restored or mirrored chat worked in, or one that has moved.',
  input: z.object({
    identity: z.string().describe('From the error that asked'),
    folder_id: z.string(),
  }),
  risk: 'record',
  async run({ identity, folder_id: folderId }, context) {
    await identify(context, identity, found(await context.db.folders.get(folderId), 'folder'));
    await carryOn(context, identity);
  },
});

export const locateFolder = defineUserOperation({
  name: 'locate_folder',
  description:
    'Say where a missing folder is now. It keeps its name, grants and history. Returns the id of the folder that has that directory.',
  input: z.object({ folder_id: z.string(), handle: directoryInput }),
  risk: 'record',
  async run({ folder_id: folderId, handle }, context) {
    const { db } = context;
    const id = await context.withLock('folders', async () => {
      await assertNotMirror(context, handle);
      const known = await knownAs(context, handle);
      if (known) return known.id;
      const folder = found(await db.folders.get(folderId), 'folder');
      return db.folders.put({ ...folder, handle, updatedAt: context.now() });
    });
    if (id === folderId) await carryOn(context, folderId);
    return id;
  },
});
