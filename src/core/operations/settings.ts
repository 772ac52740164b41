import { MODES, type Mode } from '@/core/chat/records';
import type { ModelRef } from '@/core/models/records';
import { MODEL_DEFAULTS, type ModelSettings } from '@/core/models/settings';
import type { Db } from '@/store/db';

export const POLICIES = ['allow', 'ask', 'deny'] as const;
export type Policy = (typeof POLICIES)[number];

/** A feature adds its own settings from its `contract.ts`, as optional fields whose defaults it keeps. */
export interface Settings extends ModelSettings {
  defaultModel: ModelRef | null;
  defaultMode: Mode;
  /** Model calls in one turn before the run pauses. */
  stepLimit: number;
  /** Characters in one tool result. */
  outputLimit: number;
  instructions: string;
  /** More files to hide, in .gitignore syntax. */
  secretPatterns: string;
  /** The user's overrides, by operation name. */
  policies: Record<string, Policy>;
}

const DEFAULTS: Settings = {
  ...MODEL_DEFAULTS,
  defaultModel: null,
  defaultMode: MODES[1],
  stepLimit: 50,
  outputLimit: 30_000,
  instructions: '',
  secretPatterns: '',
  policies: {},
};

export async function readSettings(db: Db): Promise<Settings> {
  const rows = await db.settings.toArray();
  return { ...DEFAULTS, ...Object.fromEntries(rows.map((row) => [row.key, row.value])) };
}

/** One row a setting, so that two tabs or two devices that change different ones never collide. */
export async function writeSettings(db: Db, changes: Partial<Settings>, updatedAt: number): Promise<void> {
  await db.settings.bulkPut(Object.entries(changes).map(([key, value]) => ({ key, value, updatedAt })));
}

/** Takes models that have been removed out of the settings. If the default was one, another takes its place. */
export async function forgetModels(db: Db, isGone: (model: ModelRef) => boolean, now: number): Promise<void> {
  const { defaultModel, fallbackModels, roleModels } = await readSettings(db);
  const other = (await db.providers.toArray()).find(({ models }) => models.length > 0);
  const next = other?.models[0] ? { providerId: other.id, model: other.models[0].id } : null;
  const changes = {
    defaultModel: defaultModel && isGone(defaultModel) ? next : defaultModel,
    fallbackModels: fallbackModels.filter((model) => !isGone(model)),
    roleModels: Object.fromEntries(Object.entries(roleModels).filter(([, model]) => !isGone(model))),
  };
  await writeSettings(db, changes, now);
}
