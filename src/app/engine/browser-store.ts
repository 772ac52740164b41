import { v7 as newId } from 'uuid';
import schema from 'virtual:schema';
import type { FileStore } from '@/core/workspace/disk/disk';
import { openHandleDisk } from '@/core/workspace/disk/handle-disk';
import { withWatch } from '@/core/workspace/disk/watched-disk';
import { skillMounts } from '@/features/skills/engine/mounts';
import { openDb } from '@/store/db';
import { writingFor } from '@/store/writing';
import { releaseReserve } from './storage-reserve';

export function openBrowserStore(): FileStore {
  return {
    db: openDb(schema, { writing: writingFor(schema.layout) }),
    now: Date.now,
    newId: () => newId(),
    withLock: (name, work) => navigator.locks.request(`deskhand:${name}`, work),
    releaseReserve,
    hooks: [{ mounts: skillMounts }],
    openDisk: withWatch(openHandleDisk),
  };
}
