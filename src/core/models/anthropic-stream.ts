import type {
  ContentBlock,
  MessageDeltaUsage,
  RawContentBlockDelta,
  RawMessageStreamEvent,
} from '@anthropic-ai/sdk/resources/messages';
import type { Assembler, Loose, Reply, Streamed } from './model';
import type { Ending, Replay, Usage } from './records';
import { splitThinking } from './think-tags';

const ENDINGS: Record<string, Ending> = {
  max_tokens: 'length',
  model_context_window_exceeded: 'length',
  refusal: 'filtered',
  pause_turn: 'cut',
  schema_enforcement_failed: 'cut',
};

interface Growing {
  block: ContentBlock;
  /** A call's input, as text: parsed in parts, a cut one would pass for whole. */
  json: string;
}

function grow(growing: Growing, delta: RawContentBlockDelta): void {
  const { block } = growing;
  if (delta.type === 'input_json_delta') growing.json += delta.partial_json;
  else if (delta.type === 'text_delta' && block.type === 'text') block.text += delta.text;
  else if (delta.type === 'thinking_delta' && block.type === 'thinking') block.thinking += delta.thinking;
  else if (delta.type === 'signature_delta' && block.type === 'thinking')
    block.signature = (block.signature ?? '') + delta.signature;
}

export class AnthropicAssembler implements Assembler {
  private readonly growing = new Map<number, Growing>();
  private counts?: Loose<MessageDeltaUsage>;
  private stopReason?: string;

  add(event: RawMessageStreamEvent): void {
    if (event.type === 'message_start') this.count(event.message.usage);
    else if (event.type === 'content_block_start')
      this.growing.set(event.index, { block: event.content_block, json: '' });
    else if (event.type === 'content_block_delta') {
      const growing = this.growing.get(event.index);
      if (growing) grow(growing, event.delta);
    } else if (event.type === 'message_delta') {
      this.stopReason = event.delta.stop_reason ?? this.stopReason;
      this.count(event.usage);
    } else if (event.type === 'message_stop') this.stopReason ??= 'end_turn';
  }

  streamed(ended = false): Streamed {
    const blocks = this.blocks();
    const { text, reasoning } = splitThinking(
      blocks.map((block) => (block.type === 'text' ? block.text : '')).join(''),
      ended,
    );
    const thoughts = blocks.flatMap((block) => (block.type === 'thinking' ? [block.thinking] : []));
    return { text, reasoning: thoughts.join('\n\n') + reasoning };
  }

  finish(): Reply {
    const calls = [...this.growing.values()].flatMap(({ block, json }) =>
      block.type === 'tool_use'
        ? [{ wireId: block.id, name: block.name, arguments: json || JSON.stringify(block.input ?? {}) }]
        : [],
    );
    const ending = this.stopReason ? (ENDINGS[this.stopReason] ?? 'complete') : 'cut';
    return { ...this.streamed(true), calls, ending, usage: this.usage(), replay: this.replay() };
  }

  private blocks(): ContentBlock[] {
    return [...this.growing.values()].map(({ block }) => block);
  }

  /** Counts are totals so far, and a null leaves the earlier one standing. */
  private count(usage: Loose<MessageDeltaUsage> | undefined): void {
    if (usage)
      this.counts = {
        ...this.counts,
        ...Object.fromEntries(Object.entries(usage).filter(([, count]) => count !== null)),
      };
  }

  private usage(): Usage | undefined {
    if (!this.counts) return undefined;
    const cachedTokens = this.counts.cache_read_input_tokens ?? 0;
    const cacheWriteTokens = this.counts.cache_creation_input_tokens ?? 0;
    const inputTokens = (this.counts.input_tokens ?? 0) + cachedTokens + cacheWriteTokens;
    return { inputTokens, outputTokens: this.counts.output_tokens ?? 0, cachedTokens, cacheWriteTokens };
  }

  /** Thinking goes back all or not at all, and a block from a broken stream has no signature. */
  private replay(): Replay | undefined {
    const thinking = this.blocks().filter(
      (block) => block.type === 'thinking' || block.type === 'redacted_thinking',
    );
    if (thinking.length === 0 || thinking.some((block) => block.type === 'thinking' && !block.signature))
      return undefined;
    const blocks = this.blocks().map((block) =>
      block.type === 'text'
        ? { type: 'text', text: block.text }
        : block.type === 'tool_use'
          ? { type: 'tool_use' }
          : block,
    );
    return { bound: { blocks } };
  }
}
