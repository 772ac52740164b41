import { DeskhandError } from '@/base/errors';
import { rootChatId } from '@/core/chat/family';
import type { Store } from '@/store/store';
import { infoOf, updateModel } from './facts';
import type { ModelRequest, Reply } from './model';
import {
  DEVICE_PROVIDER,
  type ModelRef,
  type Prices,
  type Provider,
  type Usage,
  type UsageRow,
} from './records';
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

/** A cap can be kept only if each call's cost will be known, or is nothing. */
export async function assertPriced(
  { db }: Store,
  { providerId, model }: ModelRef,
  { mayBill = true } = {},
): Promise<void> {
  const provider = await db.providers.get(providerId);
  if (!provider || providerId === DEVICE_PROVIDER) return;
  const preset = (await import('./presets')).presetOf(provider);
  if (preset?.local || (mayBill && (infoOf(provider, model).bills ?? preset?.quirks?.bills))) return;
  if ((await costOf(provider, model, { inputTokens: 1, outputTokens: 1 })) !== null) return;
  const message = `The price of ${model} is unknown, so the spending cap cannot be kept.`;
  throw new DeskhandError('price_unknown', message, { providerId, model });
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
  const provider = await db.providers.get(providerId);
  const cost = await costOf(provider, model, usage);
  await addUsage(db, {
    ...occasion,
    ...request.model,
    ...usage,
    at: now(),
    rootChatId: occasion.chatId && (await rootChatId(db, occasion.chatId)),
    cachedTokens: usage.cachedTokens ?? 0,
    ...(!reply.usage && { estimated: true }),
    cost,
  });
  if (occasion.purpose !== 'chat' || reply.ending !== 'complete') return;
  const bills = usage.billed !== undefined;
  const expected =
    provider &&
    (infoOf(provider, model).bills ?? (await import('./presets')).presetOf(provider)?.quirks?.bills);
  if (bills !== Boolean(expected) && (bills || cost === null))
    await updateModel(db, request.model, { bills }, now());
}
