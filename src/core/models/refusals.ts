import type { DeskhandError } from '@/base/errors';
import { effortsOf } from './efforts';
import { factsOf, infoOf } from './facts';
import type { ModelRequest } from './model';
import { fieldsNamedIn } from './optional-fields';
import { EFFORTS, type ModelInfo, type Provider } from './records';

const CAP_FIELDS = ['max_tokens', 'max_completion_tokens', 'max_output_tokens'];
const EFFORT_FIELDS = ['reasoning_effort', 'enable_thinking', 'output_config', 'reasoning', 'thinking'];
/** With fewer, hardly any answer would be whole, so the balance counts as used up. */
const LEAST_AFFORDED = 500;

const REFUSES =
  /unsupported|(not|n't) (be )?(support|allow|permit|recogni|accept|valid|available|a valid)|unknown|unrecogni|unexpected|extra|invalid|cannot|mandatory|additional ?prop|should be|must be (one|set|verified|[`'"])|only (support|valid|type)|不支持|非法/i;
const DEMANDS = /passed back|is missing|missing [`'"]?\w+|(field|is) required/i;
const STATED_CAP =
  /at most (\d+)|\[\d+, ?(\d+)\]|> ?(\d+)|(?:less than or equal to|<=|maximum(?: value| allowed)?(?: for \S+)? (?:is|of)|between \d+ and) [`'"]?(\d+)/i;

export interface Refused {
  error: DeskhandError;
  /** With the effort that was sent. */
  request: ModelRequest;
  body: object;
  provider: Provider;
}

function capIn(body: object): number | undefined {
  return CAP_FIELDS.map((field) => (body as Record<string, number | undefined>)[field]).find(Boolean);
}

/** The output limit that the balance still covers, where a host says so. It holds for this call alone. */
export function affordedCap({ error, body }: Refused): number | undefined {
  const afforded = Number(/can only afford (\d+)/i.exec(error.message)?.[1]);
  return afforded >= LEAST_AFFORDED && afforded < (capIn(body) ?? Infinity) ? afforded : undefined;
}

function lessonOnCap({ error, request, body, provider }: Refused, text: string): Partial<ModelInfo> | null {
  const info = infoOf(provider, request.model.model);
  const sent = capIn(body);
  if (!sent || info.own?.maxOutput) return null;
  // The limit took up room that the window does not have. With the window known, the next one fits.
  const window = Number(error.details?.window);
  if (error.code === 'model_overflow')
    return window && window < (factsOf(info).contextWindow ?? Infinity) && text.includes(String(sent))
      ? { contextWindow: window }
      : null;
  const most = Number(STATED_CAP.exec(text)?.slice(1).find(Boolean));
  return /max_\w*tokens|max\w*tokens/i.test(text) && most < sent ? { maxOutput: most } : null;
}

function lessonOnEffort(
  { request, provider, body }: Refused,
  text: string,
  field: string,
): Partial<ModelInfo> {
  const { effort, model } = request;
  const info = infoOf(provider, model.model);
  if (
    provider.format === 'anthropic' &&
    effort !== 'none' &&
    !info.thinksByBudget &&
    /adaptive|effort parameter/i.test(text)
  )
    return { thinksByBudget: true, efforts: ['none', 'low', 'medium', 'high'] };
  const offered = effortsOf(provider, model.model);
  const [, allowed] =
    /(?:(?<!un)supported (?:values|levels)|one of|should be|valid (?:values|levels))(.*)/is.exec(text) ?? [];
  const listed = EFFORTS.filter((one) => one !== effort && new RegExp(`\\b${one}\\b`).test(allowed ?? ''));
  if (listed.length > 0) return { efforts: listed };
  const isAboutValue =
    new RegExp(`\\b${effort}\\b`).test(text) ||
    (effort === 'none' && /disabl|mandatory|\boff\b|false|true/i.test(text));
  if (isAboutValue) return { efforts: offered.filter((one) => one !== effort) };
  // Beside a switch for thinking, the switch is left.
  const hasSwitch = field === 'reasoning_effort' && 'thinking' in body;
  return {
    efforts: hasSwitch ? offered.filter((one) => one === 'none' || one === 'high') : [],
    refused: [...(info.refused ?? []), field],
  };
}

/** What a refusal shows of the model, so that the same request can be sent in a way that it takes. */
export function lessonOf(refusal: Refused): Partial<ModelInfo> | null {
  const { error, request, body, provider } = refusal;
  const { status, cause, param = '' } = error.details ?? {};
  if (
    !['model_error', 'model_overflow', 'model_unknown'].includes(error.code) ||
    ![0, 400, 422].includes(Number(status))
  )
    return null;
  const text = `${cause} ${param}`;
  const onCap = lessonOnCap(refusal, text);
  if (onCap || error.code === 'model_overflow' || !REFUSES.test(text) || DEMANDS.test(text)) return onCap;

  const info = infoOf(provider, request.model.model);
  // The format demands a limit, and one that the user typed is not ours to drop. Under its other name it may pass.
  const keepsCap =
    provider.format === 'anthropic' || (info.own?.maxOutput && !/max_completion_tokens/.test(text));
  const named = fieldsNamedIn(text, body).find((field) => !(keepsCap && CAP_FIELDS.includes(field)));
  // Some name no field, as in Ollama's "does not support thinking".
  const isOnEffort = request.effort && /\b(effort|thinking|reasoning)\b/i.test(text);
  const field =
    named ??
    (isOnEffort
      ? EFFORT_FIELDS.find((one) => (body as Record<string, unknown>)[one] !== undefined)
      : undefined);
  if (!field) return null;
  if (EFFORT_FIELDS.includes(field)) return lessonOnEffort(refusal, text, field);
  return { refused: [...(info.refused ?? []), field] };
}

/** Hosts that end an answer early do so at a round number. */
export function endedAtHostsLimit(body: object, outputTokens: number | undefined): boolean {
  return (
    !capIn(body) &&
    [256, 512, 1000, 1024, 2000, 2048, 3072, 4000, 4096, 8000, 8192].includes(outputTokens ?? 0)
  );
}
