import { z } from 'zod';
import { found } from '@/base/errors';
import { resumePaused, wakeIfWaiting } from '@/core/agent/runs';
import { definedOnly, UNLEARNED, updateModel } from '@/core/models/facts';
import { ROLES } from '@/core/models/settings';
import { modelInput } from '@/core/operations/inputs';
import { defineUserOperation } from '@/core/operations/operation';
import { readSettings, writeSettings } from '@/core/operations/settings';

const price = z.number().min(0).max(100_000);

const saveModel = defineUserOperation({
  name: 'save_model',
  description: "Add a model to a provider's chosen ones, and state facts that overrule all others.",
  input: z.object({
    model: modelInput,
    own: z
      .object({
        contextWindow: z.int().min(1000).max(100_000_000),
        maxOutput: z.int().min(16).max(10_000_000),
        vision: z.boolean(),
        prices: z.object({ input: price, output: price, cacheRead: price.optional() }),
      })
      .partial()
      .optional(),
  }),
  risk: 'record',
  atomic: true,
  async run({ model, own }, context) {
    const { db, now } = context;
    found(await db.providers.get(model.providerId), 'provider');
    await updateModel(db, model, own ? { ...UNLEARNED, own: definedOnly(own) } : {}, now());
    if (!(await readSettings(db)).defaultModel) await writeSettings(db, { defaultModel: model }, now());
    if (own?.prices) await resumePaused(context, 'price_unknown');
  },
});

const probe = defineUserOperation({
  name: 'probe_model',
  description:
    'Measure whether a model streams, calls tools, calls several at once and sees. Stores the profile.',
  input: z.object({ model: modelInput }),
  risk: 'external',
  needs: ['models'],
  async run({ model }, context) {
    const profile = await (await import('@/core/models/probe')).probeModel(context, model);
    await updateModel(context.db, model, { profile }, context.now());
    return profile;
  },
});

const updateModelSettings = defineUserOperation({
  name: 'update_model_settings',
  description: 'Change how models are called, what they may cost, and how approvals wait.',
  input: z
    .object({
      roleModels: z.partialRecord(z.enum(ROLES), modelInput),
      fallbackModels: z.array(modelInput).max(10),
      retries: z.int().min(0).max(20),
      concurrentCalls: z.int().min(1).max(32),
      stallSeconds: z.int().min(10).max(3600),
      chatCap: price,
      dayCap: price,
      approvalSeconds: z.int().min(0).max(86_400),
      notify: z.boolean(),
    })
    .partial(),
  risk: 'record',
  atomic: true,
  async run(changes, context) {
    const { db, now } = context;
    await writeSettings(db, changes, now());
    if (changes.chatCap !== undefined) await resumePaused(context, 'chat_cap');
    if (changes.dayCap !== undefined) await resumePaused(context, 'day_cap');
    if (changes.chatCap === 0 || changes.dayCap === 0) await resumePaused(context, 'price_unknown');
    if (changes.approvalSeconds === undefined) return;
    for (const chatId of await db.runs.where('state.status').equals('waiting').primaryKeys())
      await wakeIfWaiting(context, chatId);
  },
});

export const modelOperations = [saveModel, probe, updateModelSettings] as const;
