import { calcPrice, type ModelPrice } from '@pydantic/genai-prices';
import { definedOnly } from './facts';
import type { ModelFacts, Usage } from './records';

function baseOf(price: ModelPrice[string]): number | undefined {
  return typeof price === 'object' ? price.base : price;
}

/** What the package knows of this provider's model of exactly this id. */
export function packagedFacts(providerId: string, model: string): ModelFacts | undefined {
  const known = calcPrice({}, model, { providerId });
  if (!known) return undefined;
  const { model_price: price } = known;
  const [input, output] = [baseOf(price.input_mtok), baseOf(price.output_mtok)];
  const priced = input !== undefined && output !== undefined;
  return definedOnly({
    contextWindow: known.model.context_window,
    prices: priced ? { input, output, cacheRead: baseOf(price.cache_read_mtok) } : undefined,
  });
}

/** Unlike the plain prices above, this follows price tiers and times of day. */
export function packagedCost(providerId: string, model: string, usage: Usage): number | null {
  const { inputTokens, outputTokens, cachedTokens = 0, cacheWriteTokens = 0 } = usage;
  const counts = {
    // The package throws when the parts exceed the whole.
    input_tokens: Math.max(inputTokens, cachedTokens + cacheWriteTokens),
    output_tokens: outputTokens,
    cache_read_tokens: cachedTokens,
    cache_write_tokens: cacheWriteTokens,
  };
  return calcPrice(counts, model, { providerId })?.total_price ?? null;
}
