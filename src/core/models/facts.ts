import { readSettings, type Settings } from '@/core/operations/settings';
import type { Db } from '@/store/db';
import type { ModelFacts, ModelInfo, ModelRef, Provider } from './records';

/** Characters of one tool result for each token of the window: about a sixth of it. */
const OUTPUT_SHARE = 0.6;

export function sameModel(a: ModelRef | null | undefined, b: ModelRef | null | undefined): boolean {
  return a?.providerId === b?.providerId && a?.model === b?.model;
}

export function definedOnly<T extends object>(record: T): Partial<T> {
  return Object.fromEntries(Object.entries(record).filter(([, value]) => value !== undefined)) as Partial<T>;
}

/** A model as the provider lists it, under what has been stored about it since. */
export function infoOf(provider: Provider | undefined, model: string): ModelInfo {
  const named = ({ id }: ModelInfo): boolean => id === model;
  return {
    ...provider?.list?.models.find(named),
    ...definedOnly(provider?.models.find(named) ?? {}),
    id: model,
  };
}

/** Makes a model's host be asked again what it takes, in case that has changed or was misread. */
export const UNLEARNED = {
  refused: undefined,
  efforts: undefined,
  needsOutputCap: undefined,
  servedWindow: undefined,
};

/** The user's word, then a probe's, then the provider's, then the price package's. */
export function factsOf(info: ModelInfo): ModelFacts {
  const { id: _id, refused: _refused, needsOutputCap: _cap, bills: _bills, ...known } = info;
  const { packaged, profile, own, servedWindow, ...stated } = known;
  const served = servedWindow && { contextWindow: Math.min(servedWindow, own?.contextWindow ?? Infinity) };
  // A model that sees can still name the probe's colours wrongly, so a miss overrules nobody.
  const probed = profile && (profile.vision || stated.vision === undefined) && { vision: profile.vision };
  return { ...packaged, ...stated, ...probed, ...own, ...served };
}

export async function readFacts(db: Db, ref: ModelRef | null): Promise<ModelFacts> {
  return ref ? factsOf(infoOf(await db.providers.get(ref.providerId), ref.model)) : {};
}

/** Stores something about a model, which thereby joins its provider's chosen ones. */
export async function updateModel(
  db: Db,
  ref: ModelRef,
  changes: Partial<ModelInfo>,
  now: number,
): Promise<void> {
  await db.providers.update(ref.providerId, (provider) => {
    const stored = provider.models.find(({ id }) => id === ref.model);
    if (stored) Object.assign(stored, changes);
    else provider.models.push({ ...changes, id: ref.model });
    provider.updatedAt = now;
  });
}

/** The settings, with the output limit lowered to what the chat's model has room for. */
export async function readChatSettings(db: Db, chatId: string | undefined): Promise<Settings> {
  const settings = await readSettings(db);
  if (!chatId) return settings;
  const model = (await db.chats.get(chatId))?.model ?? settings.defaultModel;
  const { contextWindow = Infinity } = await readFacts(db, model);
  const room = Math.max(1000, Math.floor(contextWindow * OUTPUT_SHARE));
  return { ...settings, outputLimit: Math.min(settings.outputLimit, room) };
}
