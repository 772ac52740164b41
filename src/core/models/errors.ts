import type { ErrorCode } from '@/base/error-codes';
import { DeskhandError } from '@/base/errors';
import { localNetworkDenial } from '@/base/local-network';
import { factsOf, infoOf } from './facts';
import type { Endpoint, ModelRequest } from './model';
import { presetOf } from './presets';
import type { Provider } from './records';

const MAX_CAUSE_LENGTH = 600;

/** What a server said in refusing. An error event inside a stream has no status. */
export class ProviderFault extends Error {
  constructor(
    readonly body: unknown,
    readonly status?: number,
    readonly retryAfter?: string | null,
  ) {
    super(wordingOf(body));
  }
}

/** Bodies come as `{error: {message}}`, `{error: "…"}`, flat, in an array, or as a list of refused fields. */
function wordingOf(body: unknown): string {
  if (Array.isArray(body)) return body.map(wordingOf).join('; ');
  if (typeof body !== 'object' || body === null) return typeof body === 'string' ? body : '';
  const { error, message, detail, msg, loc, type, code, metadata } = body as Record<string, unknown>;
  if (Array.isArray(loc)) return `${loc.join('.')}: ${wordingOf(msg ?? type)}`;
  const upstream = (metadata as { raw?: unknown } | undefined)?.raw;
  const parts = [error ?? message ?? detail ?? code ?? type, upstream].map(wordingOf).filter(Boolean);
  return parts.join(' ') || JSON.stringify(body);
}

const OVERFLOW =
  /prompt (is )?too long|request_too_large|exceeds the (available )?context|maximum context length|context_length_exceeded|input token count.*exceeds|maximum prompt length|reduce the length of the messages|too large for model with|exceeded model token limit|exceeds max length|range of input length|greater than the context length|exceed context limit|longer than the model.{0,3} context length|context window (exceeds limit|exceeded)|ContextWindowExceeded|context_window_exceeded|maximum allowed input length|input is too long|prompt token count .{0,30}exceeds|configured context size|context (length|size) (is |has been )?exceeded|"code":"?1261\b/i;
const BILLING =
  /insufficient_quota|credit balance|billing_error|exceeded_current_quota|insufficient (balance|credits)|spend(ing)?[_ ]limit|billing_hard_limit|budget (has been )?exceeded|out of budget|monthly (usage )?limit|specified API usage limits|key limit exceeded|"code":"?(1113|1308)\b/i;

type Rule = [code: ErrorCode, matches: (status: number, text: string) => boolean, advice: string];

/** The first that matches. Throttling also talks of tokens and billing, so the order matters. */
const RULES: Rule[] = [
  [
    'model_org_refuses',
    (_, text) => /CORS requests are not allowed/i.test(text),
    'This organisation does not allow calls from a browser. Use a key of another one, or OpenRouter.',
  ],
  [
    'model_billing',
    (status, text) => status === 402 || BILLING.test(text),
    'The balance or the plan is used up.',
  ],
  [
    'model_allowance',
    (status, text) => status === 413 && /rate_limit/.test(text),
    "This one request is larger than the plan's allowance for a minute.",
  ],
  [
    'model_rate',
    (status, text) => status === 429 || /rate.?limit|too many requests|throttl/i.test(text),
    'The provider is limiting the rate of calls.',
  ],
  [
    'model_overflow',
    (status, text) => status === 413 || OVERFLOW.test(text),
    "The chat does not fit in the model's context window.",
  ],
  [
    'model_server_window',
    (_, text) => /no user query found in messages/i.test(text),
    "The server's context is too small, so it dropped the start of the chat.",
  ],
  [
    'model_signature',
    (_, text) =>
      /bound to a different conversation|invalid .?signature|invalid_encrypted_content/i.test(text),
    'The provider refused its own earlier reasoning.',
  ],
  [
    'model_needs_responses',
    (_, text) => /tools/i.test(text) && /\/responses|responses api/i.test(text),
    'This model takes tools only in the Responses format. Change the format in Settings.',
  ],
  [
    'model_no_tools',
    (_, text) =>
      /support tool use|not support (tools|tool (use|call)|function call)|(tools|tool (use|calling)|function calling).{0,4} (is|are) not (supported|enabled)|tool choice requires|tools param requires/i.test(
        text,
      ),
    'This model, or its server, takes no tools. Pick another model.',
  ],
  [
    'model_no_images',
    (_, text) =>
      /(image|vision|multimodal).{0,60}(not|only) (supported|allowed|enabled)|(not|no|n't) .{0,40}(support|accept).{0,30}(image|vision|multimodal)|unknown variant .?image_url|not a multimodal/i.test(
        text,
      ),
    'This model cannot see images.',
  ],
  [
    'model_bad_call',
    (_, text) => /tool_use_failed/.test(text),
    'The model wrote a tool call that its server could not read.',
  ],
  [
    'model_key',
    (status, text) =>
      status === 401 || /api.?key (is )?(not valid|invalid)|(invalid|incorrect|valid).api.?key/i.test(text),
    'The provider refused the API key.',
  ],
  [
    'model_unknown',
    (status, text) =>
      status < 500 &&
      /model_not_found|DeploymentNotFound|(invalid|unknown|no such|not a valid) model|model\b.{0,120}(not (be )?found|not exist)|"message":"model: /i.test(
        text,
      ),
    'The provider has no such model.',
  ],
  [
    'model_not_found',
    // OpenRouter answers 404 also when the account's own settings rule out every host of a model.
    (status, text) => (status === 404 || status === 405) && !/no (endpoints|allowed providers)/i.test(text),
    "The base URL or the model's name is wrong.",
  ],
  [
    'model_busy',
    (status, text) =>
      (status >= 500 && status !== 501) ||
      status === 408 ||
      status === 409 ||
      (!status && /overloaded|server_error|api_error|timeout/i.test(text)),
    'The provider is overloaded or down.',
  ],
];

const STATED_WINDOW =
  /maximum (?:context|prompt) length is (\d+)|> (\d+) maximum|"n_ctx":(\d+)|model with (\d+) maximum|tokens allowed \((\d+)\)|token limit: (\d+)|input length should be \[1, ?(\d+)\]|context length \((\d+)|allowed input length of (\d+)|context size is (\d+)|context limit: [\d +]+> (\d+)/i;
const UNIT_MS: Record<string, number> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };

/** A page can seldom read Retry-After, but some providers state the wait in words. */
function waitOf({ retryAfter, body }: ProviderFault): number {
  if (retryAfter) return Number(retryAfter) * 1000 || Math.max(0, Date.parse(retryAfter) - Date.now()) || 0;
  const text = (JSON.stringify(body) ?? '')
    .toLowerCase()
    .replace(/\ban? (?=hour|minute|day)/g, '1 ')
    .replaceAll('millisecond', 'ms');
  const stated =
    /(?:(?:try again|retry|resets?) (?:in|after) |wait (?:for )?|retrydelay":")((?:[\d.]+ ?(?:ms|[smhd])[a-z]*,? ?(?:and )?)+)/.exec(
      text,
    )?.[1] ?? '';
  return [...stated.matchAll(/([\d.]+) ?(ms|[smhd])/g)].reduce(
    (sum, [, count, unit = '']) => sum + Number(count) * (UNIT_MS[unit] ?? 0),
    0,
  );
}

/** Sorts whatever a request threw by what the user must do. Servers echo keys, so the key is struck out. */
export function explainModelError(error: unknown, { provider, apiKey }: Endpoint): DeskhandError {
  const hideKey = (text: string): string => (apiKey ? text.replaceAll(apiKey, '[key]') : text);
  const cause = hideKey(error instanceof Error ? error.message : String(error)).slice(0, MAX_CAUSE_LENGTH);
  const details = { cause, url: provider.baseUrl, preset: presetOf(provider)?.id ?? '' };
  if (error instanceof DeskhandError) {
    const message =
      error.code === 'not_a_stream' ? `The server answered, but not with a model's stream: ${cause}` : cause;
    return new DeskhandError(error.code, message, { ...details, ...error.details });
  }
  if (!(error instanceof ProviderFault)) {
    const message = `No answer from ${provider.baseUrl}. It may be down, or may not accept calls from a browser.`;
    return new DeskhandError('model_unreachable', message, details);
  }
  const text = JSON.stringify(error.body) ?? '';
  const status = error.status ?? Number(/"code":([45]\d\d)\b/.exec(text)?.[1] ?? 0);
  const [code, , advice] = RULES.find(([, matches]) => matches(status, text)) ?? [
    'model_error',
    null,
    'The provider reported an error.',
  ];
  const window = Number(STATED_WINDOW.exec(text)?.slice(1).find(Boolean) ?? 0);
  const param = /"param":"([^"]+)"/.exec(text)?.[1];
  const more = { status, waitMs: waitOf(error), window, ...(param && { param }) };
  return new DeskhandError(code, `${advice} ${cause}`, { ...details, ...more });
}

/** How a server that knows only text refuses a message in parts. */
const WANTS_TEXT = /content\b.{0,80}(string|\[.?text.?\])|image_url|input_image/i;
const BAD_IMAGE = /size|large|dimension|pixel|decode|corrupt|process|too many/i;

/** For the causes that only the request or the browser can show. */
export async function explainFurther(
  error: DeskhandError,
  { messages, model }: ModelRequest,
  provider: Provider,
): Promise<DeskhandError> {
  if (error.code === 'model_unreachable') return (await localNetworkDenial(provider.baseUrl)) ?? error;
  const mayBeBlind =
    error.code === 'model_error' &&
    factsOf(infoOf(provider, model.model)).vision === undefined &&
    messages.some((message) => message.role === 'user' && message.images?.length);
  return mayBeBlind && WANTS_TEXT.test(error.message) && !BAD_IMAGE.test(error.message)
    ? new DeskhandError(
        'model_no_images',
        `This model cannot see images. ${error.details?.cause}`,
        error.details,
      )
    : error;
}
