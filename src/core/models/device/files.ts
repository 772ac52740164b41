import type { ModelFile } from '@/core/models/records';
import type { Db } from '@/store/db';
import { readDevice, writeDevice } from '@/store/device-records';

export const HUB = 'https://huggingface.co';

/** wllama reads no larger file. */
export const MAX_MODEL_BYTES = 2 ** 31 - 1;

export async function readModelFiles(db: Db): Promise<ModelFile[]> {
  return (await readDevice(db, 'modelFiles')) ?? [];
}

export function changeModelFiles(db: Db, change: (files: ModelFile[]) => ModelFile[]): Promise<void> {
  return db.transaction('rw', db.device, async () =>
    writeDevice(db, 'modelFiles', change(await readModelFiles(db))),
  );
}

/** A removal is final, so a late report of progress cannot undo it. */
export function updateModelFile(db: Db, id: string, changes: Partial<ModelFile>): Promise<void> {
  return changeModelFiles(db, (files) =>
    files.map((file) => (file.id === id && file.status !== 'removing' ? { ...file, ...changes } : file)),
  );
}
