import { rootChatId } from '@/core/chat/family';
import type { Store } from '@/store/store';
import { infoOf } from './facts';
import type { ModelRequest, Reply } from './model';
import type { Prices, Provider, Usage, UsageRow } from './records';
import { addUsage } from './spending';
import { tokensIn, tokensOfRequest } from './tokens';

function costAt({ input, output, cacheRead = input, cacheWrite = input }: Prices, usage: Usage): number {
  const { inputTokens, outputTokens, cachedTokens = 0, cacheWriteTokens = 0 } = usage;
  const fresh = Math.max(0, inputTokens - cachedTokens - cacheWriteTokens);
  return (
    (fresh * input + cachedTokens * cacheRead + cacheWriteTokens * cacheWrite + outputTokens * output) / 1e6
  );
}

async function costOf(provider: Provider | undefined, model: string, usage: Usage): Promise<number | null> {
  const { own, prices } = infoOf(provider, model);
  if (own?.prices) return costAt(own.prices, usage);
  if (usage.billed !== undefined) return usage.billed;
  if (prices) return costAt(prices, usage);
  const priceId = provider && (await import('./presets')).presetOf(provider)?.priceId;
  return priceId ? (await import('./prices')).packagedCost(priceId, model, usage) : null;
}

export function tokensOfReply({ text, reasoning, calls }: Reply): number {
  return tokensIn(text + reasoning + calls.map((call) => call.name + call.arguments).join(''));
}

type Occasion = Pick<UsageRow, 'id' | 'purpose' | 'chatId' | 'turnId'>;

/** A reply without counts was billed all the same, so an estimate stands in: a cap must not miss it. */
export async function recordUsage(
  { db, now }: Store,
  occasion: Occasion,
  request: ModelRequest,
  reply: Reply,
): Promise<void> {
  const { providerId, model } = request.model;
  const usage = reply.usage ?? { inputTokens: tokensOfRequest(request), outputTokens: tokensOfReply(reply) };
  await addUsage(db, {
    ...occasion,
    ...request.model,
    ...usage,
    at: now(),
    rootChatId: occasion.chatId && (await rootChatId(db, occasion.chatId)),
    cachedTokens: usage.cachedTokens ?? 0,
    ...(!reply.usage && { estimated: true }),
    cost: await costOf(await db.providers.get(providerId), model, usage),
  });
}
