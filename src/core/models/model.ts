import type { Failure } from '@/base/errors';
import type {
  Effort,
  Ending,
  Message,
  ModelInfo,
  ModelRef,
  Provider,
  Purpose,
  Replay,
  ReplyCall,
  ToolSpec,
  Usage,
} from './records';

export type { Message, ReplyCall };

export interface ModelRequest {
  model: ModelRef;
  system: string;
  messages: Message[];
  tools: ToolSpec[];
  effort?: Effort | null;
  /** Sends the requests of one chat to one cache. */
  cacheKey?: string;
}

export interface Streamed {
  text: string;
  reasoning: string;
}

export interface Reply extends Streamed {
  calls: ReplyCall[];
  ending: Ending;
  /** Why a `cut` reply broke off, if that is known. */
  failure?: Failure;
  usage?: Usage;
  replay?: Replay;
  /** What the host's refusals on the way to this reply have shown of the model. */
  learned?: Partial<ModelInfo>;
}

export function isEmpty({ text, reasoning, calls }: Reply): boolean {
  return !text.trim() && !reasoning.trim() && calls.length === 0;
}

export interface StreamOptions {
  signal: AbortSignal;
  /** Gets everything so far, not the latest piece. */
  onProgress: (streamed: Streamed) => void;
}

export interface CallOptions extends StreamOptions {
  /** Where the body is kept for the user to inspect. */
  log?: { id: string; chatId: string; at: number; purpose: Purpose };
  /** In place of the stored provider, to try one before it is saved. */
  endpoint?: Endpoint;
}

/** One attempt. Throws only when nothing arrived. Once there is output, a fault or a Stop is the reply's `ending`. */
export type CallModel = (request: ModelRequest, options: CallOptions) => Promise<Reply>;

export interface Endpoint {
  provider: Provider;
  apiKey: string;
}

/** Looser than the SDKs' types, as compatible servers are: any field can be missing or null. */
export type Loose<T> = { [Key in keyof T]?: T[Key] | null };

/** Builds a reply from a stream's events. The SDKs' own helpers lose calls and reasoning on other vendors' servers. */
export interface Assembler {
  add(event: object): void;
  streamed(): Streamed;
  /** `sawDone`: the stream ended with `[DONE]`. */
  finish(sawDone: boolean): Reply;
}

/** One wire format. */
export interface Adapter {
  /** Below the base URL. */
  path: string;
  /** The conversation comes last in it, so that each body starts with the one before. */
  body: (request: ModelRequest, provider: Provider) => object;
  assembler: () => Assembler;
}
