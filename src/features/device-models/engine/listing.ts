import { DEVICE_PROVIDER, type ModelFile, type ModelRef } from '@/core/models/records';
import { forgetModels, readSettings, writeSettings } from '@/core/operations/settings';
import type { Store } from '@/store/store';

/** Enough for the short prompt and a few files. More costs memory, and minutes on a processor. */
const WINDOW = 8192;

/** Makes a stored model one that chats can pick. Call it in a transaction. */
export async function listModel({ db, now }: Store, { name, trainedWindow }: ModelFile): Promise<ModelRef> {
  const models = (await db.providers.get(DEVICE_PROVIDER))?.models ?? [];
  if (!models.some(({ id }) => id === name)) {
    const contextWindow = Math.min(WINDOW, trainedWindow || WINDOW);
    models.push({ id: name, contextWindow, vision: false, prices: { input: 0, output: 0 } });
  }
  await db.providers.put({
    id: DEVICE_PROVIDER,
    name: 'On this device',
    format: 'chat-completions',
    baseUrl: 'deskhand:device',
    models,
    updatedAt: now(),
  });
  const model = { providerId: DEVICE_PROVIDER, model: name };
  if (!(await readSettings(db)).defaultModel) await writeSettings(db, { defaultModel: model }, now());
  return model;
}

/** Call it in a transaction. */
export async function unlistModel({ db, now }: Store, name: string): Promise<void> {
  const provider = await db.providers.get(DEVICE_PROVIDER);
  if (!provider?.models.some(({ id }) => id === name)) return;
  const models = provider.models.filter(({ id }) => id !== name);
  if (models.length > 0) await db.providers.put({ ...provider, models, updatedAt: now() });
  else await db.providers.delete(DEVICE_PROVIDER);
  await forgetModels(db, ({ providerId, model }) => providerId === DEVICE_PROVIDER && model === name, now());
}
