import type { ModelRef, Provider } from '@/core/models/records';
import { readSettings, writeSettings } from '@/core/operations/settings';
import type { Store } from '@/store/store';

/**
 * Points the chats and settings that used a model, which `names` no longer holds, at the one that took its place:
 * the new names in their order, or else the first. So Retry sends a corrected name. Call it in a transaction.
 */
export async function followRenames({ db, now }: Store, earlier: Provider, names: string[]): Promise<void> {
  const before = earlier.models.map(({ id }) => id);
  const gone = before.filter((name) => !names.includes(name));
  const added = names.filter((name) => !before.includes(name));
  const [first] = names;
  if (gone.length === 0 || first === undefined) return;
  const isGone = (ref: ModelRef | null): boolean =>
    ref?.providerId === earlier.id && gone.includes(ref.model);
  const follow = (ref: ModelRef): ModelRef =>
    isGone(ref) ? { ...ref, model: added[gone.indexOf(ref.model)] ?? first } : ref;

  await db.chats
    .filter(({ model }) => isGone(model))
    .modify(
      (chat) => void Object.assign(chat, { model: chat.model && follow(chat.model), updatedAt: now() }),
    );
  const { defaultModel, fallbackModels, roleModels } = await readSettings(db);
  const changes = {
    defaultModel: defaultModel && follow(defaultModel),
    fallbackModels: fallbackModels.map(follow),
    roleModels: Object.fromEntries(Object.entries(roleModels).map(([role, model]) => [role, follow(model)])),
  };
  await writeSettings(db, changes, now());
}
