import type { ModelFacts } from '@/core/models/records';
import type { Totals } from '@/core/models/spending';
import { t } from '@/kit/i18n';

const TOKENS = new Intl.NumberFormat('en', { notation: 'compact', maximumFractionDigits: 1 });

export function formatTokens(count: number): string {
  return TOKENS.format(count);
}

/** One call often costs less than a cent. */
export function formatDollars(amount: number): string {
  return `$${amount.toFixed(amount > 0 && amount < 0.01 ? 4 : 2)}`;
}

/** An amount that the user typed, with all its digits. */
export function formatCap(amount: number): string {
  return `$${amount.toLocaleString('en', { minimumFractionDigits: 2, maximumFractionDigits: 10 })}`;
}

/** An unknown price is never shown as nothing. */
export function costOf({ cost, calls, unpriced, estimated }: Totals): string {
  if (calls > 0 && unpriced === calls) return t('usage.costUnknown');
  return `${unpriced > 0 ? '≥ ' : estimated ? '≈ ' : ''}${formatDollars(cost)}`;
}

export function usageLine(totals: Totals): string {
  const { inputTokens, outputTokens, cachedTokens, estimated } = totals;
  const tokens = t('usage.tokens', { input: formatTokens(inputTokens), output: formatTokens(outputTokens) });
  const cached =
    cachedTokens > 0 &&
    t('usage.cached', { percent: Math.round((100 * cachedTokens) / Math.max(inputTokens, cachedTokens)) });
  return [estimated ? `≈ ${tokens}` : tokens, cached, costOf(totals)].filter(Boolean).join(' · ');
}

export function contextLine(used: number, window: number | undefined): string {
  const values = { used: formatTokens(used), window: formatTokens(window ?? 0) };
  return window ? t('usage.context', values) : t('usage.contextUnknown', values);
}

export function factsLine({ contextWindow, vision, prices }: ModelFacts): string {
  return [
    contextWindow ? t('facts.window', { size: formatTokens(contextWindow) }) : t('facts.windowUnknown'),
    t(vision === undefined ? 'facts.visionUnknown' : vision ? 'facts.vision' : 'facts.noVision'),
    prices ? t('facts.prices', { input: prices.input, output: prices.output }) : t('facts.pricesUnknown'),
  ].join(' · ');
}
