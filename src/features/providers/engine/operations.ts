import { z } from 'zod';
import { DeskhandError } from '@/base/errors';
import { UNLEARNED } from '@/core/models/facts';
import { defineUserOperation, type Context } from '@/core/operations/operation';
import { forgetModels, readSettings, writeSettings } from '@/core/operations/settings';
import { saveWithSecret, vaultState } from '@/core/secrets/vault';
import { endpointFrom, providerFrom, providerInput, type ProviderInput } from './form';
import { keyOperations } from './keys';
import { modelOperations } from './models';
import { followRenames } from './renames';

const modelName = z.string().trim().min(1).max(300);

async function save(input: ProviderInput, names: string[], context: Context<'keys'>): Promise<string> {
  const { db, now } = context;
  const { provider, key } = await providerFrom(input, context);
  const { id } = provider;
  const { withPackaged } = await import('@/core/models/model-list');
  const chosen = [...new Set(names)].map((name) => ({
    ...provider.models.find((model) => model.id === name),
    ...UNLEARNED,
    id: name,
  }));
  const models = await withPackaged(provider, chosen);
  await saveWithSecret(context, key === undefined ? null : { id, text: key }, async () => {
    await db.providers.put({ ...provider, models });
    await followRenames(context, provider, names);
    const [model] = names;
    if (model && !(await readSettings(db)).defaultModel)
      await writeSettings(db, { defaultModel: { providerId: id, model } }, now());
  });
  return id;
}

const saveProvider = defineUserOperation({
  name: 'save_provider',
  description:
    'Add or change a provider, without calling it. The first model ever saved becomes the default.',
  input: providerInput.extend({ models: z.array(modelName).min(1) }),
  risk: 'record',
  needs: ['keys'],
  run: (input, context) => save(input, input.models, context),
});

const deleteProvider = defineUserOperation({
  name: 'delete_provider',
  description: 'Remove a provider and its key.',
  input: z.object({ id: z.string() }),
  risk: 'destructive',
  atomic: true,
  subject: async ({ id }, db) => (await db.providers.get(id))?.name,
  async run({ id }, { db, now }) {
    if (!(await db.providers.get(id))) return;
    await db.providers.delete(id);
    await db.secrets.delete(id);
    await forgetModels(db, ({ providerId }) => providerId === id, now());
  },
});

const testProvider = defineUserOperation({
  name: 'test_provider',
  description: 'Make a real call with these settings, saved or not. It fails with the likeliest cause.',
  input: providerInput.extend({ model: modelName }),
  risk: 'external',
  needs: ['models'],
  async run(input, context) {
    const { testConnection } = await import('@/core/models/diagnose');
    await testConnection(context, await endpointFrom(input, context), input.model);
  },
});

const listModels = defineUserOperation({
  name: 'list_models',
  description: "Fetch a provider's own list of models. A saved provider keeps it.",
  input: providerInput,
  risk: 'external',
  needs: ['keys'],
  async run(input, context) {
    const { fetchModels } = await import('@/core/models/model-list');
    const endpoint = await endpointFrom(input, context);
    const models = await fetchModels(endpoint);
    await context.db.providers.update(endpoint.provider.id, (stored) => {
      if (stored.baseUrl === endpoint.provider.baseUrl) stored.list = { at: context.now(), models };
    });
    return models;
  },
});

const finishSignIn = defineUserOperation({
  name: 'finish_sign_in',
  description: "Trade OpenRouter's one-time code for a key, and save the provider. Returns its id.",
  // Named so that the audit hides them.
  input: providerInput.extend({ code_secret: z.string().max(2000), verifier_secret: z.string().max(200) }),
  risk: 'external',
  needs: ['keys'],
  async run({ code_secret: code, verifier_secret: verifier, ...input }, context) {
    // The code works only once, so it is not spent while its key could not be stored.
    if ((await vaultState(context.db, context.keyring)) === 'locked')
      throw new DeskhandError('keys_locked', 'Your API keys are locked.');
    const { provider } = await providerFrom(input, context);
    const key = await (await import('@/core/models/sign-in')).exchangeCode(provider, code, verifier);
    return save(
      { ...input, api_key: key },
      provider.models.map(({ id }) => id),
      context,
    );
  },
});

export const providerOperations = [
  saveProvider,
  deleteProvider,
  testProvider,
  listModels,
  finishSignIn,
  ...modelOperations,
  ...keyOperations,
] as const;
