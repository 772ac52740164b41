import { factsOf, infoOf } from './facts';
import { presetOf } from './presets';
import { EFFORTS, type Effort, type Provider } from './records';

const THREE: Effort[] = ['low', 'medium', 'high'];
const USUAL: Effort[] = ['none', ...THREE];
const ON_OR_OFF: Effort[] = ['none', 'high'];

/**
 * By preset, for providers whose model lists do not say: the first pattern that fits a model's id. As of December
 * 2026. A model that is missing or wrong here costs one refused request, from which its real levels are learned.
 */
const KNOWN: Record<string, [RegExp, Effort[]][]> = {
  openai: [
    [/^(chat)?gpt-[34]/, []],
    [/^gpt-5\.\d-pro/, ['medium', 'high', 'xhigh']],
    [/^gpt-5\.1/, USUAL],
    [/^gpt-5\.[2-5]/, [...USUAL, 'xhigh']],
    [/^gpt-(5\.6-(luna|sol|terra)|6-(luna|sol)|6\.1-terra)/, [...USUAL, 'xhigh', 'max']],
    [/^gpt-(5\.6|6)/, [...THREE, 'xhigh', 'max']],
    [/^(gpt-5|o\d)/, THREE],
  ],
  anthropic: [[/^claude-(fable|(opus|sonnet)-5-[5-9]\b)/, [...THREE, 'xhigh', 'max']]],
  gemini: [[/^gemini-(2\.5-pro|[3-9]|(flash|pro).*latest)/, THREE]],
  deepseek: [
    [/pro/, ['none', 'high', 'max']],
    [/flash/, ['none', 'low', 'high', 'max']],
  ],
  glm: [[/^glm-5\.[3-9]/, ['low', 'high', 'max']]],
  moonshot: [
    [/^kimi-k2\.7/, []],
    [/^kimi-k3/, ['low', 'high', 'max']],
  ],
  xai: [[/^grok-4\.[5-9]/, [...THREE, 'xhigh']]],
  groq: [[/gpt-oss/, THREE]],
  mistral: [
    [/^(codestral|ministral|voxtral|mistral-large-2)/, []],
    [/^(magistral|mistral-(small|medium))/, ON_OR_OFF],
    [/^mistral-large/, THREE],
    [/^(mistral-5|zai-glm)/, ['low', 'high', 'max']],
  ],
};

/** The levels that a model is offered. Where its provider has only a switch, `high` stands for on. */
export function effortsOf(provider: Provider, model: string): Effort[] {
  const { id = '', quirks } = presetOf(provider) ?? {};
  const known = KNOWN[id === 'zai' || id === 'zhipu' ? 'glm' : id]?.find(([pattern]) =>
    pattern.test(model.toLowerCase()),
  );
  const hasSwitch =
    provider.format === 'chat-completions' &&
    (quirks?.effort === 'thinking' || quirks?.effort === 'enable_thinking');
  return factsOf(infoOf(provider, model)).efforts ?? known?.[1] ?? (hasSwitch ? ON_OR_OFF : USUAL);
}

/** The level that is sent for the one that was chosen, perhaps for another model: the next stronger, or the strongest. */
export function nearestEffort(chosen: Effort | null | undefined, offered: Effort[]): Effort | null {
  if (!chosen) return null;
  const nearest =
    offered.find((effort) => EFFORTS.indexOf(effort) >= EFFORTS.indexOf(chosen)) ?? offered.at(-1);
  // Who asks for reasoning is never given none.
  return nearest === undefined || (nearest === 'none' && chosen !== 'none') ? null : nearest;
}
