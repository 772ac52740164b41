import type {
  ContentBlockParam,
  MessageCreateParamsStreaming,
  MessageParam,
  Tool,
} from '@anthropic-ai/sdk/resources/messages';
import { parseArguments } from '@/core/operations/call-request';
import { AnthropicAssembler } from './anthropic-stream';
import { messagesFor, type AssistantMessage, type UserMessage } from './conversation';
import { factsOf, infoOf } from './facts';
import type { Adapter, ModelRequest } from './model';
import { ampleOutput, LEAST_OUTPUT } from './output-cap';
import { presetOf } from './presets';
import type { Effort, ModelInfo, Provider } from './records';

/** The format demands an output limit. This one is for a model whose own is unknown. */
const SAFE_OUTPUT = 8192;
const MIN_BUDGET = 1024;
const BUDGET_SHARE = { low: 0.1, medium: 0.3, high: 0.6, xhigh: 0.7, max: 0.8 };
const CACHED = { type: 'ephemeral' } as const;

function userToWire({ text, images = [] }: UserMessage): MessageParam {
  const pictures = images.map(({ mediaType, data = '' }): ContentBlockParam => ({
    type: 'image',
    source: { type: 'base64', media_type: mediaType, data },
  }));
  // Local servers hand a list of parts to the chat template, and some templates print the list itself.
  return { role: 'user', content: images.length > 0 ? [...pictures, { type: 'text', text }] : text };
}

function assistantToWire({ text, calls, replay }: AssistantMessage): MessageParam[] {
  const uses = calls.map(({ wireId: id, name, arguments: input }): ContentBlockParam => ({
    type: 'tool_use',
    id,
    name,
    input: parseArguments(input),
  }));
  // Signed thinking goes back unchanged, and in its place among the other blocks.
  const blocks = ((replay?.bound?.blocks as ContentBlockParam[] | undefined) ?? [{ type: 'text', text }])
    .flatMap((block) => (block.type === 'tool_use' ? uses.splice(0, 1) : [block]))
    .filter((block) => block.type !== 'text' || block.text.trim());
  const results = calls.map(({ wireId, result, failed }): ContentBlockParam => ({
    type: 'tool_result',
    tool_use_id: wireId,
    content: result,
    ...(failed && { is_error: true }),
  }));
  const answer = { role: 'assistant', content: [...blocks, ...uses] } as MessageParam;
  return calls.length > 0 ? [answer, { role: 'user', content: results }] : [answer];
}

function outputLimitOf(info: ModelInfo, effort: Effort | null | undefined): number {
  const { maxOutput = SAFE_OUTPUT, contextWindow = Infinity } = factsOf(info);
  // The limit counts against the window, so it must fit in what compaction leaves free.
  return (
    info.own?.maxOutput ??
    Math.min(maxOutput, ampleOutput(effort), Math.max(LEAST_OUTPUT, Math.floor(contextWindow / 10)))
  );
}

function thinkingOf(effort: Effort, info: ModelInfo): Partial<MessageCreateParamsStreaming> {
  if (effort === 'none') return { thinking: { type: 'disabled' } };
  if (!info.thinksByBudget)
    return { thinking: { type: 'adaptive', display: 'summarized' }, output_config: { effort } };
  const limit = Math.max(outputLimitOf(info, effort), 2 * MIN_BUDGET);
  const budget = Math.max(MIN_BUDGET, Math.floor(limit * BUDGET_SHARE[effort]));
  return { max_tokens: limit, thinking: { type: 'enabled', budget_tokens: budget } };
}

function body(request: ModelRequest, provider: Provider): MessageCreateParamsStreaming {
  const { model, effort, tools } = request;
  const info = infoOf(provider, model.model);
  // Without it a large call is sent all at once, after a silence that looks like a stall.
  const eager = presetOf(provider)?.id === 'anthropic' && { eager_input_streaming: true };
  return {
    model: model.model,
    stream: true,
    max_tokens: outputLimitOf(info, effort),
    ...(effort && thinkingOf(effort, info)),
    // This mark follows the end of the conversation, so no message ever has to change.
    cache_control: CACHED,
    ...(tools.length > 0 && {
      tools: tools.map(({ name, description, parameters }) => ({
        name,
        description,
        input_schema: parameters as Tool.InputSchema,
        ...eager,
      })),
    }),
    system: [{ type: 'text', text: request.system, cache_control: CACHED }],
    messages: messagesFor(request).flatMap((message) =>
      message.role === 'user' ? [userToWire(message)] : assistantToWire(message),
    ),
  };
}

export const adapter: Adapter = { path: '/messages', body, assembler: () => new AnthropicAssembler() };
