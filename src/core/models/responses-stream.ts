import type { Response, ResponseOutputItem, ResponseStreamEvent } from 'openai/resources/responses/responses';
import { ProviderFault } from './errors';
import type { Assembler, Reply, Streamed } from './model';
import type { Ending, Replay, Usage } from './records';
import { splitThinking } from './think-tags';

function keyOf(item: ResponseOutputItem): string | undefined {
  return item.type === 'function_call' ? item.call_id : item.id;
}

export class ResponsesAssembler implements Assembler {
  private text = '';
  private reasoning = '';
  private ending: Ending = 'cut';
  private usage?: Usage;
  private readonly items: { item: ResponseOutputItem; done: boolean }[] = [];

  add(event: ResponseStreamEvent): void {
    switch (event.type) {
      case 'response.output_text.delta':
      case 'response.refusal.delta':
        this.text += event.delta;
        break;
      case 'response.reasoning_summary_part.added':
        if (this.reasoning) this.reasoning += '\n\n';
        break;
      case 'response.reasoning_summary_text.delta':
      case 'response.reasoning_text.delta':
        this.reasoning += event.delta;
        break;
      case 'response.output_item.added':
        if (event.item.type === 'message' && this.text) this.text += '\n\n';
        this.items.push({ item: event.item, done: false });
        break;
      case 'response.output_item.done':
        this.settle(event.item);
        break;
      case 'response.completed':
        this.end(event.response, 'complete');
        break;
      case 'response.incomplete':
        this.end(
          event.response,
          event.response.incomplete_details?.reason === 'content_filter' ? 'filtered' : 'length',
        );
        break;
      case 'response.failed':
        throw new ProviderFault({ error: event.response.error });
      case 'error':
        throw new ProviderFault(event);
      default:
    }
  }

  streamed(ended = false): Streamed {
    const { text, reasoning } = splitThinking(this.text, ended);
    return { text, reasoning: this.reasoning + reasoning };
  }

  finish(): Reply {
    const calls = this.items.flatMap(({ item, done }) =>
      item.type === 'function_call'
        ? [
            {
              wireId: item.call_id,
              name: item.name,
              arguments: item.arguments ?? '',
              cutOff: !done || item.status === 'incomplete',
            },
          ]
        : [],
    );
    return { ...this.streamed(true), calls, ending: this.ending, usage: this.usage, replay: this.replay() };
  }

  private settle(item: ResponseOutputItem): void {
    const open = this.items.filter((known) => !known.done && known.item.type === item.type);
    const known = open.find((other) => keyOf(other.item) === keyOf(item)) ?? open[0];
    if (known) Object.assign(known, { item, done: true });
    else this.items.push({ item, done: true });
  }

  private end({ usage, output }: Response, ending: Ending): void {
    this.ending = ending;
    if (usage) {
      const details: { cached_tokens?: number; cache_write_tokens?: number } | undefined =
        usage.input_tokens_details;
      this.usage = {
        inputTokens: usage.input_tokens,
        outputTokens: usage.output_tokens,
        cachedTokens: details?.cached_tokens,
        cacheWriteTokens: details?.cache_write_tokens,
      };
    }
    // Azure gives the encrypted reasoning only here.
    for (const { item } of this.items) {
      const final = output?.find(({ id }) => id === item.id);
      if (item.type === 'reasoning' && final?.type === 'reasoning')
        item.encrypted_content ||= final.encrypted_content;
    }
  }

  /** Reasoning without its encrypted content is an id that the server, which stores nothing, cannot find. */
  private replay(): Replay {
    const items = this.items.map(({ item }) => item);
    const phase = items.findLast((item) => item.type === 'message')?.phase;
    const reasoning = items.filter((item) => item.type === 'reasoning');
    const whole = this.ending === 'complete' && this.items.every(({ done }) => done);
    const sealed = reasoning.length > 0 && reasoning.every((item) => item.encrypted_content);
    return { ...(phase && { phase }), ...(whole && sealed && { bound: { items } }) };
  }
}
