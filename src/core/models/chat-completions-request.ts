import { dataUrlOf, messagesFor, type AssistantMessage, type UserMessage } from './conversation';
import { effortsOf } from './efforts';
import { infoOf } from './facts';
import type { ModelRequest } from './model';
import { outputCapOf } from './output-cap';
import { presetOf, type Quirks } from './presets';
import type { Effort, Provider } from './records';

interface WireMessage {
  role: 'system' | 'user' | 'assistant' | 'tool';
  content: string | object[];
  [field: string]: unknown;
}

function userToWire({ text, images = [] }: UserMessage): WireMessage {
  const pictures = images.map((image) => ({ type: 'image_url', image_url: { url: dataUrlOf(image) } }));
  return { role: 'user', content: images.length > 0 ? [...pictures, { type: 'text', text }] : text };
}

function reasoningOf({ text, reasoning, replay }: AssistantMessage, quirks: Quirks): object {
  if (replay?.bound?.details) return { reasoning_details: replay.bound.details };
  if (quirks.reasoning === 'never') return {};
  if (quirks.reasoning === 'always') return { reasoning_content: reasoning || (quirks.blankReasoning ?? '') };
  if (replay?.reasoningField === 'parts') {
    const thinking = { type: 'thinking', thinking: [{ type: 'text', text: reasoning }] };
    return { content: text ? [thinking, { type: 'text', text }] : [thinking] };
  }
  const field = replay?.reasoningField;
  return typeof field === 'string' && reasoning && quirks.reasoning !== 'parts' ? { [field]: reasoning } : {};
}

function assistantToWire(message: AssistantMessage, quirks: Quirks): WireMessage[] {
  const { text, calls } = message;
  const { placeholderSignature: signature } = quirks;
  const toolCalls = calls.map(({ wireId: id, name, arguments: input, replay }, index) => ({
    id,
    type: 'function',
    function: { name, arguments: input },
    // Only the first call of a step is ever signed.
    ...(signature && index === 0 && { extra_content: { google: { thought_signature: signature } } }),
    ...replay,
  }));
  return [
    {
      role: 'assistant',
      content: text,
      ...reasoningOf(message, quirks),
      ...(calls.length > 0 && { tool_calls: toolCalls }),
    },
    ...calls.map(({ wireId, result }): WireMessage => ({
      role: 'tool',
      tool_call_id: wireId,
      content: result,
    })),
  ];
}

function effortFields(effort: Effort, style: Quirks['effort'], offered: Effort[]): object {
  const thinks = effort !== 'none';
  const hasLevels = offered.some((one) => one !== 'none' && one !== 'high');
  if (style === 'thinking')
    return {
      thinking: { type: thinks ? 'enabled' : 'disabled' },
      ...(thinks && hasLevels && { reasoning_effort: effort }),
    };
  if (style === 'enable_thinking') return { enable_thinking: thinks };
  return style === 'reasoning' ? { reasoning: { effort } } : { reasoning_effort: effort };
}

function markForCache(message: WireMessage): WireMessage {
  const parts =
    typeof message.content === 'string' ? [{ type: 'text', text: message.content }] : message.content;
  return { ...message, content: parts.with(-1, { ...parts.at(-1), cache_control: { type: 'ephemeral' } }) };
}

/** It holds no field that was not asked for: many servers refuse any that they do not know. */
export function chatCompletionBody(request: ModelRequest, provider: Provider): object {
  const { model, effort, tools } = request;
  const quirks = presetOf(provider)?.quirks ?? {};
  const messages: WireMessage[] = [{ role: 'system', content: request.system }];
  for (const message of messagesFor(request, quirks.callIds)) {
    if (message.role === 'assistant') {
      messages.push(...assistantToWire(message, quirks));
      continue;
    }
    if (quirks.answersResults && messages.at(-1)?.role === 'tool')
      messages.push({ role: 'assistant', content: 'OK.' });
    messages.push(userToWire(message));
  }
  const marks = quirks.marksCacheFor?.test(model.model);
  const isOldNameRefused = infoOf(provider, model.model).refused?.includes('max_tokens');
  return {
    model: model.model,
    stream: true,
    ...(!quirks.noStreamOptions && { stream_options: { include_usage: true } }),
    [isOldNameRefused ? 'max_completion_tokens' : (quirks.outputCapField ?? 'max_tokens')]: outputCapOf(
      request,
      provider,
    ),
    ...(effort && effortFields(effort, quirks.effort, effortsOf(provider, model.model))),
    ...(tools.length > 0 && {
      ...quirks.withTools,
      tools: tools.map((tool) => ({ type: 'function', function: tool })),
    }),
    messages: messages.map((message, index) =>
      marks && (index === 0 || index === messages.length - 1) ? markForCache(message) : message,
    ),
  };
}
