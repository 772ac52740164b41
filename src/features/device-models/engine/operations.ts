import { liveQuery } from 'dexie';
import { z } from 'zod';
import { DeskhandError, found } from '@/base/errors';
import { changeModelFiles, HUB, readModelFiles, updateModelFile } from '@/core/models/device/files';
import { OFFERED } from '@/core/models/device/offered';
import type { ModelFile } from '@/core/models/records';
import { defineUserOperation, type FeatureHooks, type Context } from '@/core/operations/operation';
import { writeSettings } from '@/core/operations/settings';
import { atomically } from '@/store/db';
import { readDevice, writeDevice } from '@/store/device-records';
import { assertGguf, assertRoom, assertSize, nameOf, webAddress } from './checks';
import { listModel, unlistModel } from './listing';

const settling = (): Promise<typeof import('./settle')> => import('./settle');
const lockOf = (id: string): string => `model-file:${id}`;
const named = z.object({ name: z.string() });

async function fileNamed({ db }: Context, name: string): Promise<ModelFile | undefined> {
  return (await readModelFiles(db)).find((file) => file.name === name && file.status !== 'removing');
}

function add({ db }: Context, file: Omit<ModelFile, 'status' | 'received'>): Promise<void> {
  const { name } = file;
  return changeModelFiles(db, (files) => {
    if (files.some((other) => other.name === name && other.status !== 'removing'))
      throw new DeskhandError('device_twice', `${name} is here already. Remove it first.`, { name });
    return [...files, { ...file, status: 'fetching', received: 0 }];
  });
}

const downloadModel = defineUserOperation({
  name: 'download_device_model',
  description: 'Start to download a GGUF model, to run it on this device.',
  input: z.object({ link: z.string().max(4000) }),
  risk: 'external',
  async run(input, context) {
    const url = webAddress(input.link);
    // What the address bar shows on the hub is the file's page.
    if (url.origin === HUB) url.pathname = url.pathname.replace(/^(\/[^/]+\/[^/]+)\/blob\//, '$1/resolve/');
    const link = url.href;
    const offered = OFFERED.find((model) => model.link === link);
    const name = offered?.name ?? nameOf(url.pathname.split('/').findLast(Boolean) ?? url.host);
    await add(context, {
      id: context.newId(),
      name,
      link,
      bytes: offered?.bytes ?? 0,
      sha256: offered?.sha256,
    });
  },
});

const importModel = defineUserOperation({
  name: 'import_device_model',
  description: "Copy a GGUF model into the browser's storage, to run it on this device.",
  input: z.object({ file: z.file() }),
  risk: 'record',
  needs: ['sandbox'],
  async run({ file }, context) {
    assertSize(file.size);
    await assertGguf(file);
    await assertRoom(file.size);
    const id = context.newId();
    // The lock comes first, or another tab would take the new row for an interrupted copy.
    await context.withLock(lockOf(id), async () => {
      await add(context, { id, name: nameOf(file.name), bytes: file.size });
      await (await settling()).settle(context, id, file);
    });
  },
});

const retryModel = defineUserOperation({
  name: 'retry_device_model',
  description: 'Go on with a model whose download or first load failed.',
  input: named,
  risk: 'external',
  atomic: true,
  async run({ name }, context) {
    const { id, status, received, bytes } = found(await fileNamed(context, name), 'model');
    if (status !== 'failed') return;
    const whole = received > 0 && received === bytes;
    await updateModelFile(context.db, id, { status: whole ? 'checking' : 'fetching', failure: undefined });
  },
});

const removeModel = defineUserOperation({
  name: 'remove_device_model',
  description: 'Delete a model from this device, or cancel its download.',
  input: named,
  risk: 'destructive',
  run: ({ name }, context) =>
    atomically(context.db, async () => {
      const file = await fileNamed(context, name);
      if (file) await updateModelFile(context.db, file.id, { status: 'removing' });
      await unlistModel(context, name);
    }),
});

const chooseModel = defineUserOperation({
  name: 'choose_device_model',
  description: 'Make a model that is on this device the default.',
  input: named,
  risk: 'record',
  atomic: true,
  async run({ name }, context) {
    const file = await fileNamed(context, name);
    const defaultModel = await listModel(
      context,
      found(file?.status === 'ready' ? file : undefined, 'model'),
    );
    await writeSettings(context.db, { defaultModel }, context.now());
  },
});

const setOptions = defineUserOperation({
  name: 'update_device_options',
  description: 'Set a mirror of Hugging Face, or keep models off the graphics card.',
  input: z.object({ source: z.string().trim().max(2000), processorOnly: z.boolean() }).partial(),
  risk: 'record',
  atomic: true,
  async run(changes, { db }) {
    const url = changes.source && webAddress(changes.source);
    await writeDevice(db, 'modelOptions', {
      ...(await readDevice(db, 'modelOptions')),
      ...changes,
      ...(url && { source: url.origin + url.pathname.replace(/\/+$/, '') }),
    });
  },
});

export const deviceModelOperations = [
  downloadModel,
  importModel,
  retryModel,
  removeModel,
  chooseModel,
  setOptions,
] as const;

export const deviceModelHooks: FeatureHooks = {
  async watch(runtime, onError) {
    const queued = new Set<string>();
    function queue(id: string): void {
      queued.add(id);
      runtime
        .withLock(lockOf(id), async () => {
          queued.delete(id);
          await (await settling()).settle(runtime, id);
        })
        .catch(onError);
    }
    liveQuery(() => readModelFiles(runtime.db)).subscribe({
      next(files) {
        for (const { id, status } of files)
          if (status !== 'ready' && status !== 'failed' && !queued.has(id)) queue(id);
      },
      error: onError,
    });
    // An update of the app brings new runtimes. If they cannot be had now, their first use says so.
    if ((await readModelFiles(runtime.db)).some(({ status }) => status === 'ready'))
      await Promise.allSettled([settling().then(({ keepForOffline }) => keepForOffline(runtime))]);
  },
};
