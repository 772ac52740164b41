import type { ModelRef } from './records';

export const ROLES = ['title', 'summary', 'vision'] as const;
export type Role = (typeof ROLES)[number];

export interface ModelSettings {
  /** A role without a model uses the chat's. */
  roleModels: Partial<Record<Role, ModelRef>>;
  /** Tried in order when a model fails. */
  fallbackModels: ModelRef[];
  retries: number;
  /** Over all tabs. */
  concurrentCalls: number;
  /** Generous: a local model may read a long prompt for minutes before its first byte. */
  stallSeconds: number;
  /** In US dollars. 0 is no cap. */
  chatCap: number;
  dayCap: number;
  /** What that day had cost when the user let it go past the cap. The cap counts from there. */
  dayCapStart: { day: number; spent: number } | null;
  /** What the user says that a million tokens cost, by `embeddingKey`. Such a model is none of those to chat with. */
  embeddingPrices: Record<string, number>;
  /** 0 waits for ever. */
  approvalSeconds: number;
  notify: boolean;
}

export function embeddingKey({ providerId, model }: ModelRef): string {
  return `${providerId}/${model}`;
}

export const MODEL_DEFAULTS: ModelSettings = {
  roleModels: {},
  fallbackModels: [],
  retries: 5,
  concurrentCalls: 6,
  stallSeconds: 300,
  chatCap: 0,
  dayCap: 0,
  dayCapStart: null,
  embeddingPrices: {},
  approvalSeconds: 0,
  notify: false,
};
