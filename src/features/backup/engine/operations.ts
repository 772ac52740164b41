import { z } from 'zod';
import { DeskhandError } from '@/base/errors';
import { directoryInput } from '@/core/operations/inputs';
import { defineUserOperation, type FeatureHooks } from '@/core/operations/operation';
import { withProgress } from '@/core/operations/progress';
import { MIRROR_PREFIX } from '@/core/workspace/guards';
import { atomically } from '@/store/db';
import { writeDevice } from '@/store/device-records';
import { settleCopies } from './copied';
import { watchMirror } from './watch-mirror';

const exportBackup = defineUserOperation({
  name: 'export_backup',
  description: 'Pack every record and attachment, without keys, as one ZIP file.',
  input: z.object({}),
  risk: 'read',
  async run(_input, context) {
    const { db, now } = context;
    const { exportBackup: pack } = await import('./export-backup');
    await settleCopies(context);
    const outbound = await (await import('./outbound')).openOutbound(context);
    const archive = await withProgress(context, (report) =>
      outbound.thoroughly(() => pack(db, { outbound, report })),
    );
    return new File([archive], `deskhand-backup-${new Date(now()).toISOString().slice(0, 10)}.zip`, {
      type: 'application/zip',
    });
  },
});

const importBackup = defineUserOperation({
  name: 'import_backup',
  description: 'Merge a backup into what is here. Nothing is deleted, and a bad file changes nothing.',
  input: z.object({ file: z.instanceof(Blob) }),
  risk: 'record',
  async run({ file }, context) {
    const { importBackup: unpack } = await import('./import-backup');
    return withProgress(context, async (report) => {
      await settleCopies(context);
      return unpack(context, file, report).finally(() => settleCopies(context));
    });
  },
});

const restoreHeld = defineUserOperation({
  name: 'restore_held',
  description:
    'Put into effect what a backup holds that instructs the agent, contacts a host or permits something.',
  input: z.object({ ids: z.array(z.string()) }),
  risk: 'record',
  async run({ ids }, context) {
    const { restoreHeld: restore } = await import('./backup-merge');
    await settleCopies(context);
    await atomically(context.db, () => restore(context, ids));
    await settleCopies(context);
  },
});

const dismissHeld = defineUserOperation({
  name: 'dismiss_held',
  description:
    'Leave out what a backup was not allowed to bring by itself. Importing it again offers it again.',
  input: z.object({ ids: z.array(z.string()) }),
  risk: 'record',
  atomic: true,
  run: ({ ids }, { db }) => db.held.bulkDelete(ids),
});

const cancelTransfer = defineUserOperation({
  name: 'cancel_transfer',
  description: 'Cancel the backup or import that is under way.',
  input: z.object({}),
  risk: 'record',
  atomic: true,
  run: (_input, { db }) => writeDevice(db, 'transfer', { share: 0, cancelled: true }),
});

const startMirror = defineUserOperation({
  name: 'start_mirror',
  description: 'Keep a copy of everything in a folder, and merge in what it already holds.',
  input: z.object({ handle: directoryInput }),
  risk: 'record',
  async run({ handle }, context) {
    const details = { folder: handle.name };
    if (handle.name.startsWith(MIRROR_PREFIX)) {
      throw new DeskhandError(
        'mirror_too_deep',
        "That is one device's part of a mirror. Pick the folder above it.",
        details,
      );
    }
    for (const folder of await context.db.folders.toArray()) {
      if (!(await folder.handle?.isSameEntry(handle))) continue;
      throw new DeskhandError(
        'mirror_is_granted',
        `The agent works in "${handle.name}". Pick another folder.`,
        details,
      );
    }
    const deviceId = context.newId().slice(-12);
    await (
      await import('./mirror')
    ).setMirror(context, { name: handle.name.replace(/[\\/]/g, '') || 'mirror', handle, deviceId });
  },
});

const stopMirror = defineUserOperation({
  name: 'stop_mirror',
  description: 'Stop mirroring. The folder keeps what it holds.',
  input: z.object({}),
  risk: 'record',
  run: async (_input, context) => (await import('./mirror')).setMirror(context, null),
});

const syncMirror = defineUserOperation({
  name: 'sync_mirror',
  description: 'Read and write the mirror now.',
  input: z.object({}),
  risk: 'record',
  run: async (_input, context) => (await import('./mirror')).syncMirror(context),
});

export const backupOperations = [
  exportBackup,
  importBackup,
  restoreHeld,
  dismissHeld,
  cancelTransfer,
  startMirror,
  stopMirror,
  syncMirror,
] as const;

export const backupHooks: FeatureHooks = {
  watch: (runtime, onError) => watchMirror(runtime, onError).catch(onError),
};
