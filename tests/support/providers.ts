import { onTestFinished, expect } from 'vitest';
import type { ModelFacts } from '@/core/models/records';
import type { startEngine } from './engine';
import { startModelServer } from './model-server';

export const KEY = 'sk-second-0123456789abcdef';

export const usage = (input: number, output: number, more = {}) => ({
  choices: [],
  usage: { prompt_tokens: input, completion_tokens: output, ...more },
});

export const refuse = (status: number, message: string, more = {}) => ({
  status,
  body: { error: { message, ...more } },
});

type Options = NonNullable<Parameters<typeof startModelServer>[0]> & {
  preset?: string;
  model?: string;
  own?: ModelFacts;
};

/** Another scripted provider, which the engine's chat then uses. A preset is pointed at it, never at its real host. */
export async function addProvider(
  engine: Awaited<ReturnType<typeof startEngine>>,
  { preset, model = 'other', own, ...options }: Options = {},
) {
  const server = await startModelServer(options);
  onTestFinished(() => {
    server.close();
    expect(server.faults).toEqual([]);
  });
  const { format = 'chat-completions' } = options;
  const providerId = await engine.user('save_provider', {
    preset,
    format,
    base_url: server.baseUrl,
    api_key: KEY,
    models: [model],
  });
  const ref = { providerId, model };
  if (own) await engine.user('save_model', { model: ref, own });
  const use = () => engine.user('update_chat', { chat_id: engine.chatId, model: ref });
  await use();
  return { ...server, ref, use, sent: (index = -1) => JSON.parse(server.bodies.at(index) ?? 'null') };
}
