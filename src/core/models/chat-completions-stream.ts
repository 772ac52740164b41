import { definedOnly } from './facts';
import type { Assembler, Loose, Reply, ReplyCall, Streamed } from './model';
import type { Ending, Usage } from './records';
import { splitThinking } from './think-tags';

type CallDelta = Loose<{
  index: number;
  id: string;
  function: Loose<{ name: string; arguments: string }>;
  extra_content: unknown;
}>;

const REASONING_FIELDS = ['reasoning_content', 'reasoning', 'reasoning_text'] as const;

type Part = Loose<{ type: string; text: string; thinking: Part[] }>;

/** One of OpenRouter's `reasoning_details`. */
type Detail = Loose<{
  type: string;
  index: number;
  id: string;
  format: string;
  text: string;
  summary: string;
  signature: string;
}>;

type Delta = Loose<
  { content: string | Part[]; tool_calls: CallDelta[]; reasoning_details: Detail[] } & Record<
    (typeof REASONING_FIELDS)[number],
    string
  >
>;

type WireUsage = Loose<{
  prompt_tokens: number;
  completion_tokens: number;
  total_tokens: number;
  prompt_tokens_details: Loose<{ cached_tokens: number; cache_write_tokens: number }>;
  prompt_cache_hit_tokens: number;
  cached_tokens: number;
  cost: number;
  is_byok: boolean;
  cost_details: Loose<{
    upstream_inference_cost: number;
    upstream_inference_prompt_cost: number;
    upstream_inference_completions_cost: number;
  }>;
}>;

type Chunk = Loose<{
  choices: Loose<{ delta: Delta; finish_reason: string; usage: WireUsage }>[];
  usage: WireUsage;
  x_groq: Loose<{ usage: WireUsage }>;
}>;

const ENDINGS: Record<string, Ending> = {
  length: 'length',
  model_length: 'length',
  model_context_window_exceeded: 'length',
  content_filter: 'filtered',
  error: 'cut',
  network_error: 'cut',
  insufficient_system_resource: 'cut',
};

/** With the user's own key at the model's maker, OpenRouter's `cost` is only its fee. */
export function billedIn({ cost, is_byok: hasOwnKey, cost_details: details }: WireUsage): number | undefined {
  if (typeof cost !== 'number') return undefined;
  if (!hasOwnKey) return cost;
  const parts =
    (details?.upstream_inference_prompt_cost ?? NaN) + (details?.upstream_inference_completions_cost ?? NaN);
  const upstream = details?.upstream_inference_cost ?? parts;
  return Number.isNaN(upstream) ? undefined : cost + upstream;
}

function usageOf(usage: WireUsage): Usage {
  const inputTokens = usage.prompt_tokens ?? 0;
  const details = usage.prompt_tokens_details;
  return definedOnly({
    inputTokens,
    // xAI leaves reasoning out of the completion, though it bills it.
    outputTokens: Math.max(usage.completion_tokens ?? 0, (usage.total_tokens ?? 0) - inputTokens),
    cachedTokens: details?.cached_tokens ?? usage.prompt_cache_hit_tokens ?? usage.cached_tokens ?? undefined,
    cacheWriteTokens: details?.cache_write_tokens ?? undefined,
    billed: billedIn(usage),
  }) as Usage;
}

function textOf(parts: Part[]): string {
  return parts.map(({ text }) => text ?? '').join('');
}

/** Fragments of one text or summary are joined. Encrypted entries stay apart, and come once each. */
function addDetail(details: Detail[], detail: Detail): void {
  const last = details.at(-1);
  const field =
    detail.type === 'reasoning.text' ? 'text' : detail.type === 'reasoning.summary' ? 'summary' : null;
  if (field && last && last.type === detail.type && last.index === detail.index) {
    last[field] = (last[field] ?? '') + (detail[field] ?? '');
    if (detail.signature) last.signature = detail.signature;
  } else if (field || !details.some(({ id, type }) => id && id === detail.id && type === detail.type)) {
    details.push({ ...detail });
  }
}

function isUnsigned({ type, format, signature }: Detail): boolean {
  return type === 'reasoning.text' && Boolean(format?.startsWith('anthropic')) && !signature;
}

export class ChatAssembler implements Assembler {
  private details?: Detail[];
  private content = '';
  private reasoning = '';
  private reasoningField?: string;
  private finishReason?: string;
  private usage?: Usage;
  private readonly calls: ReplyCall[] = [];
  private readonly callsByIndex = new Map<number, ReplyCall>();

  add(chunk: Chunk): void {
    const choice = chunk.choices?.[0];
    const usage = chunk.usage ?? choice?.usage ?? chunk.x_groq?.usage;
    if (usage) this.usage = usageOf(usage);
    if (choice?.finish_reason) this.finishReason = choice.finish_reason;
    const delta = choice?.delta;
    if (!delta) return;
    if (Array.isArray(delta.content)) this.addParts(delta.content);
    else this.content += delta.content ?? '';
    if (delta.reasoning_details) {
      this.details ??= [];
      for (const detail of delta.reasoning_details) addDetail(this.details, detail);
    }
    // Some servers send the same reasoning under two names.
    const field = REASONING_FIELDS.find((name) => delta[name]);
    if (field) {
      this.reasoningField = field;
      this.reasoning += delta[field];
    }
    for (const call of delta.tool_calls ?? []) this.addToCall(call);
  }

  streamed(ended = false): Streamed {
    const { text, reasoning } = splitThinking(this.content, ended);
    return { text, reasoning: this.reasoning + reasoning };
  }

  /** Either a finish reason or `[DONE]` shows that the reply is whole. */
  finish(sawDone: boolean): Reply {
    const whole = sawDone || this.finishReason !== undefined;
    return {
      ...this.streamed(true),
      calls: this.calls,
      ending: whole ? (ENDINGS[this.finishReason ?? ''] ?? 'complete') : 'cut',
      usage: this.usage,
      replay: {
        ...(this.reasoningField && { reasoningField: this.reasoningField }),
        ...(this.details && { bound: { details: this.details.filter((detail) => !isUnsigned(detail)) } }),
      },
    };
  }

  private addParts(parts: Part[]): void {
    this.content += textOf(parts);
    const thinking = textOf(parts.flatMap((part) => part.thinking ?? []));
    if (thinking) this.reasoningField = 'parts';
    this.reasoning += thinking;
  }

  private addToCall(delta: CallDelta): void {
    const call = this.callFor(delta);
    if (typeof delta.index === 'number') this.callsByIndex.set(delta.index, call);
    call.wireId ||= delta.id ?? '';
    call.name ||= delta.function?.name ?? '';
    call.arguments += delta.function?.arguments ?? '';
    if (delta.extra_content) call.replay = { extra_content: delta.extra_content };
  }

  /** Servers leave out the index, repeat it, or repeat the id, so neither alone can tell calls apart. */
  private callFor({ id, index, function: part }: CallDelta): ReplyCall {
    const named = this.calls.findLast((call) => id && call.wireId === id);
    const known = typeof index === 'number' ? this.callsByIndex.get(index) : (named ?? this.calls.at(-1));
    if (named && !part?.name && known?.wireId !== id) return named;
    const opensAnother = id && part?.name && known?.wireId && known.wireId !== id;
    if (known && !opensAnother) return known;
    const [only] = this.calls;
    if (only && this.calls.length === 1 && !id && !part?.name) return only;
    const call: ReplyCall = { wireId: '', name: '', arguments: '' };
    this.calls.push(call);
    return call;
  }
}
