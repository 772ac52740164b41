import type { Answer } from './model-server';

type Json = ReturnType<typeof JSON.parse>;

/** One way in which a real host is strict. It gets the body as it was sent, and returns the refusal, if any. */
export type HostRule = (body: Json) => Answer | false | undefined;

const bad = (message: string, more = {}) => ({ status: 400, body: { error: { message, ...more } } });
const capOf = (body: Json) => body.max_tokens ?? body.max_completion_tokens ?? body.max_output_tokens;
const effortOf = (body: Json) =>
  body.thinking?.type === 'disabled'
    ? 'none'
    : (body.reasoning_effort ?? body.reasoning?.effort ?? body.output_config?.effort);

/** In the words of each kind of server. */
const WORDINGS = {
  openai: (field: string) =>
    bad(`Unsupported parameter: '${field}' is not supported with this model.`, { param: field }),
  gemini: (field: string) => ({
    status: 400,
    body: [
      {
        error: {
          code: 400,
          message: `Invalid JSON payload received. Unknown name "${field}": Cannot find field.`,
        },
      },
    ],
  }),
  pydantic: (field: string) => ({
    status: 422,
    body: {
      detail: [{ type: 'extra_forbidden', loc: ['body', field], msg: 'Extra inputs are not permitted' }],
    },
  }),
  groq: (field: string) => bad(`property '${field}' is unsupported`),
};

/** At any depth. */
export const knowsNo =
  (field: string, wording: keyof typeof WORDINGS = 'openai'): HostRule =>
  (body) =>
    JSON.stringify(body).includes(`"${field}":`) && WORDINGS[wording](field);

export const hasNoReasoning: HostRule = (body) =>
  (body.include && bad('Encrypted content is not supported with this model.', { param: 'include' })) ||
  (body.reasoning && WORDINGS.openai('reasoning.effort'));

export const givesNoSummaries: HostRule = (body) =>
  body.reasoning?.summary &&
  bad('Your organization must be verified to generate reasoning summaries.', { param: 'reasoning.summary' });

export const takesEfforts =
  (...efforts: string[]): HostRule =>
  (body) =>
    effortOf(body) &&
    !efforts.includes(effortOf(body)) &&
    bad(
      `Unsupported value: '${effortOf(body)}' is not supported with this model. Supported values are: ${efforts.join(', ')}.`,
      { param: 'reasoning.effort' },
    );

export const cannotThink: HostRule = (body) =>
  effortOf(body) && bad(`"${body.model}" does not support thinking`);

export const mustReason: HostRule = (body) =>
  effortOf(body) === 'none' && bad('Reasoning is mandatory for this endpoint and cannot be disabled.');

export const thinksByBudget: HostRule = (body) =>
  body.thinking?.type === 'adaptive' && bad('adaptive thinking is not supported on this model');

export const writesAtMost =
  (most: number): HostRule =>
  (body) =>
    capOf(body) > most && bad(`Invalid max_tokens value, the valid range of max_tokens is [1, ${most}]`);

/** As OpenRouter, which reserves the price of the longest answer that the request allows. */
export const affords =
  (tokens: number): HostRule =>
  (body) =>
    (capOf(body) ?? 128_000) > tokens && {
      ...bad(
        `This request requires more credits, or fewer max_tokens. You requested up to ${capOf(body) ?? 128_000} tokens, but can only afford ${tokens}.`,
      ),
      status: 402,
    };

export const wantsTextOnly: HostRule = (body) =>
  body.messages.some(({ content }: Json) => Array.isArray(content)) &&
  bad('messages[1].content must be a string');

/** Ollama's own routes. It tells a model's window only while that is loaded. */
export function ollamaRoutes(name: string, window: () => number) {
  let loaded = false;
  return {
    '/api/ps': () => ({ models: loaded ? [{ name, context_length: window() }] : [] }),
    '/api/generate': () => ({ done: (loaded = true) }),
  };
}
