import { liveQuery } from 'dexie';
import type { ErrorCode } from '@/base/error-codes';
import { DeskhandError, hasCode, isStorageFull, toFailure } from '@/base/errors';
import { changeModelFiles, readModelFiles, updateModelFile } from '@/core/models/device/files';
import { askToUnload, inspectModel } from '@/core/models/device/llama';
import { llamaProgram, weightsOf } from '@/core/models/device/storage';
import type { ModelFile } from '@/core/models/records';
import type { Runtime } from '@/core/operations/operation';
import { atomically } from '@/store/db';
import type { Store } from '@/store/store';
import { assertGguf } from './checks';
import { listModel } from './listing';
import { assertPublished, deleteWeights, download, storeWeights } from './transfer';

type Installer = Store & Pick<Runtime, 'sandbox'>;

/** After these the stored bytes are of no use. After any other, a download goes on from them. */
const SPOILED: ErrorCode[] = ['not_gguf', 'download_wrong', 'device_too_large', 'copy_interrupted'];

/** All that loads on first use. With a model on the device, nothing else needs the network. */
export async function keepForOffline({ sandbox }: Installer): Promise<void> {
  await Promise.all([llamaProgram(), sandbox.download()]);
}

async function install(
  runtime: Installer,
  file: ModelFile,
  signal: AbortSignal,
  picked?: File,
): Promise<void> {
  const { db } = runtime;
  if (file.status === 'fetching') {
    if (picked) await storeWeights(runtime, file.id, picked.stream(), { from: 0, signal });
    else if (file.link) await download(runtime, file, file.link, signal);
    else throw new DeskhandError('copy_interrupted', 'The copy was interrupted. Choose the file again.');
  }
  const weights = await weightsOf(file.id);
  await assertGguf(weights);
  await assertPublished(runtime, file, signal);
  await keepForOffline(runtime);
  const facts = await inspectModel(weights, signal);
  await atomically(db, async () => {
    await updateModelFile(db, file.id, { ...facts, status: 'ready' });
    const ready = (await readModelFiles(db)).find(({ id, status }) => id === file.id && status === 'ready');
    if (ready) await listModel(runtime, ready);
  });
}

/**
 * Takes a model's file from its stored state to a resting one: ready, failed or gone. The caller holds its
 * lock. Starting, taking over from a closed tab and cleaning up are all this.
 */
export async function settle(runtime: Installer, id: string, picked?: File): Promise<void> {
  const { db } = runtime;
  const read = async (): Promise<ModelFile | undefined> =>
    (await readModelFiles(db)).find((file) => file.id === id);
  const file = await read();
  if (file?.status === 'fetching' || file?.status === 'checking') {
    const removed = new AbortController();
    const watch = liveQuery(read).subscribe((current) => current?.status === 'removing' && removed.abort());
    try {
      await install(runtime, file, removed.signal, picked);
    } catch (error) {
      // A full disk must be freed before the failure can be stored.
      const spoiled = hasCode(error, ...SPOILED) || isStorageFull(error);
      if (spoiled) await deleteWeights(id);
      await updateModelFile(db, id, {
        status: 'failed',
        failure: toFailure(error),
        ...(spoiled && { received: 0 }),
      });
    } finally {
      watch.unsubscribe();
    }
  }
  if ((await read())?.status !== 'removing') return;
  askToUnload();
  await deleteWeights(id);
  await changeModelFiles(db, (files) => files.filter((other) => other.id !== id));
}
