import type { Provider, WireFormat } from './records';

/** Where a provider departs from plain Chat Completions. */
export interface Quirks {
  /** How reasoning goes back. By default under the name by which it came. */
  reasoning?: 'always' | 'never' | 'parts';
  /** With `always`: what stands in where there was none. */
  blankReasoning?: string;
  /** How effort is asked for. By default as `reasoning_effort`. */
  effort?: 'thinking' | 'enable_thinking' | 'reasoning';
  callIds?: 'nine-characters' | 'numbered-functions';
  /** For a call that another model made. */
  placeholderSignature?: string;
  /** A user message may not follow a tool's. */
  answersResults?: boolean;
  /** It reports usage unasked, and refuses fields that it does not know. */
  noStreamOptions?: boolean;
  outputCapField?: 'max_completion_tokens';
  /** Without a limit it ends an answer early, or reserves the price of the longest possible one. */
  needsOutputCap?: boolean;
  /** Models whose ids fit this cache only what is marked. */
  marksCacheFor?: RegExp;
  /** It states what each call cost. */
  bills?: boolean;
  /** Sent along with tools. */
  withTools?: Record<string, unknown>;
  keyHeader?: string;
}

export interface Preset {
  id: string;
  name: string;
  format: WireFormat;
  /** A part in braces is for the user to fill in. */
  baseUrl: string;
  /** Other regions and plans. */
  otherUrls?: string[];
  local?: boolean;
  /** What is known of calls from a web page, if they do not simply work. */
  browser?: 'refuses' | 'doubtful' | 'needs-setting';
  /** The provider's id in the price package. */
  priceId?: string;
  quirks?: Quirks;
}

const CHAT = 'chat-completions';
const GLM: Quirks = { effort: 'thinking', needsOutputCap: true, withTools: { tool_stream: true } };

export const PRESETS: Preset[] = [
  {
    id: 'openai',
    name: 'OpenAI',
    format: 'responses',
    baseUrl: 'https://api.openai.com/v1',
    priceId: 'openai',
    quirks: { outputCapField: 'max_completion_tokens' },
  },
  {
    id: 'anthropic',
    name: 'Anthropic',
    format: 'anthropic',
    baseUrl: 'https://api.anthropic.com/v1',
    priceId: 'anthropic',
  },
  {
    id: 'gemini',
    name: 'Gemini',
    format: CHAT,
    baseUrl: 'https://generativelanguage.googleapis.com/v1beta/openai',
    priceId: 'google',
    quirks: { reasoning: 'never', placeholderSignature: 'skip_thought_signature_validator' },
  },
  {
    id: 'openrouter',
    name: 'OpenRouter',
    format: CHAT,
    baseUrl: 'https://openrouter.ai/api/v1',
    priceId: 'openrouter',
    quirks: { effort: 'reasoning', marksCacheFor: /^~?anthropic\//i, needsOutputCap: true, bills: true },
  },
  {
    id: 'deepseek',
    name: 'DeepSeek',
    format: CHAT,
    baseUrl: 'https://api.deepseek.com',
    priceId: 'deepseek',
    quirks: { reasoning: 'always', effort: 'thinking', needsOutputCap: true },
  },
  {
    id: 'zhipu',
    name: 'Zhipu',
    format: CHAT,
    baseUrl: 'https://open.bigmodel.cn/api/paas/v4',
    otherUrls: ['https://open.bigmodel.cn/api/coding/paas/v4'],
    priceId: 'zhipuai',
    quirks: GLM,
  },
  {
    id: 'zai',
    name: 'Z.ai',
    format: CHAT,
    baseUrl: 'https://api.z.ai/api/paas/v4',
    otherUrls: ['https://api.z.ai/api/coding/paas/v4'],
    browser: 'refuses',
    priceId: 'zai',
    quirks: GLM,
  },
  {
    id: 'moonshot',
    name: 'Moonshot',
    format: CHAT,
    baseUrl: 'https://api.moonshot.ai/v1',
    otherUrls: ['https://api.moonshot.cn/v1', 'https://api.kimi.com/coding/v1'],
    browser: 'doubtful',
    priceId: 'moonshotai',
    quirks: {
      reasoning: 'always',
      blankReasoning: ' ',
      effort: 'thinking',
      callIds: 'numbered-functions',
      needsOutputCap: true,
    },
  },
  {
    id: 'qwen',
    name: 'Qwen',
    format: CHAT,
    baseUrl: 'https://dashscope-intl.aliyuncs.com/compatible-mode/v1',
    otherUrls: ['https://dashscope.aliyuncs.com/compatible-mode/v1'],
    quirks: { effort: 'enable_thinking' },
  },
  {
    id: 'groq',
    name: 'Groq',
    format: CHAT,
    baseUrl: 'https://api.groq.com/openai/v1',
    priceId: 'groq',
    quirks: { reasoning: 'never' },
  },
  {
    id: 'mistral',
    name: 'Mistral',
    format: CHAT,
    baseUrl: 'https://api.mistral.ai/v1',
    priceId: 'mistral',
    quirks: { reasoning: 'parts', callIds: 'nine-characters', answersResults: true, noStreamOptions: true },
  },
  { id: 'xai', name: 'xAI', format: CHAT, baseUrl: 'https://api.x.ai/v1', priceId: 'x-ai' },
  // No prices: a deployment can have any name, so its name says nothing of its model.
  {
    id: 'azure',
    name: 'Azure',
    format: 'responses',
    baseUrl: 'https://{resource}.openai.azure.com/openai/v1',
    quirks: { keyHeader: 'api-key', outputCapField: 'max_completion_tokens' },
  },
  {
    id: 'ollama',
    name: 'Ollama',
    format: CHAT,
    baseUrl: 'http://localhost:11434/v1',
    local: true,
    browser: 'needs-setting',
  },
  {
    id: 'lmstudio',
    name: 'LM Studio',
    format: CHAT,
    baseUrl: 'http://127.0.0.1:1234/v1',
    local: true,
    browser: 'needs-setting',
  },
  { id: 'llamacpp', name: 'llama.cpp', format: CHAT, baseUrl: 'http://localhost:8080/v1', local: true },
  { id: 'vllm', name: 'vLLM', format: CHAT, baseUrl: 'http://localhost:8000/v1', local: true },
];

/** A known host has its quirks also when its address was typed into the custom form. */
export function presetOf({ preset, baseUrl }: Pick<Provider, 'preset' | 'baseUrl'>): Preset | undefined {
  if (preset) return PRESETS.find(({ id }) => id === preset);
  const origin = `${new URL(baseUrl).origin}/`;
  return PRESETS.find(
    (known) =>
      !known.local && [known.baseUrl, ...(known.otherUrls ?? [])].some((url) => `${url}/`.startsWith(origin)),
  );
}
