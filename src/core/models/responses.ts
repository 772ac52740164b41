import type {
  ResponseCreateParamsStreaming,
  ResponseInputItem,
  ResponseOutputItem,
} from 'openai/resources/responses/responses';
import { dataUrlOf, messagesFor, type AssistantMessage, type UserMessage } from './conversation';
import { effortsOf } from './efforts';
import type { Adapter, ModelRequest } from './model';
import { outputCapOf } from './output-cap';
import type { Provider } from './records';
import { ResponsesAssembler } from './responses-stream';

function userItem({ text, images = [] }: UserMessage): ResponseInputItem {
  const pictures = images.map(
    (image) => ({ type: 'input_image', image_url: dataUrlOf(image), detail: 'auto' }) as const,
  );
  // Local servers hand a list of parts to the chat template, and some templates print the list itself.
  return { role: 'user', content: images.length > 0 ? [...pictures, { type: 'input_text', text }] : text };
}

function assistantItems({ text, calls, replay }: AssistantMessage): ResponseInputItem[] {
  const asked = calls.map(
    ({ wireId, name, arguments: input }) =>
      ({ type: 'function_call', call_id: wireId, name, arguments: input }) as const,
  );
  const phase = replay?.phase as 'commentary' | 'final_answer' | undefined;
  // An item's id is checked against the reasoning before it, so ids go back only together with that.
  const received = (replay?.bound?.items as ResponseOutputItem[] | undefined)?.flatMap(
    (item): ResponseInputItem[] => {
      if (item.type !== 'function_call') return [item as ResponseInputItem];
      const call = asked.shift();
      return call ? [{ ...call, id: item.id, status: item.status }] : [];
    },
  );
  return [
    ...(received ??
      (text.trim() ? [{ type: 'message', role: 'assistant', content: text, phase } as const] : [])),
    ...asked,
    ...calls.map(
      ({ wireId, result }) => ({ type: 'function_call_output', call_id: wireId, output: result }) as const,
    ),
  ];
}

function body(request: ModelRequest, provider: Provider): ResponseCreateParamsStreaming {
  const { model, effort, tools } = request;
  return {
    model: model.model,
    stream: true,
    // The provider would otherwise keep the chat for 30 days or more.
    store: false,
    ...(effortsOf(provider, model.model).length > 0 && { include: ['reasoning.encrypted_content'] }),
    prompt_cache_key: request.cacheKey,
    max_output_tokens: outputCapOf(request, provider),
    ...(effort && { reasoning: { effort, ...(effort !== 'none' && { summary: 'auto' }) } }),
    ...(tools.length > 0 && { tools: tools.map((tool) => ({ type: 'function', ...tool, strict: false })) }),
    instructions: request.system,
    input: messagesFor(request).flatMap((message) =>
      message.role === 'user' ? [userItem(message)] : assistantItems(message),
    ),
  };
}

export const adapter: Adapter = { path: '/responses', body, assembler: () => new ResponsesAssembler() };
