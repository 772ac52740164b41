import type { Failure } from '@/base/errors';

export const FORMATS = ['chat-completions', 'responses', 'anthropic'] as const;
export type WireFormat = (typeof FORMATS)[number];

export const EFFORTS = ['none', 'low', 'medium', 'high', 'xhigh', 'max'] as const;
export type Effort = (typeof EFFORTS)[number];

/** US dollars for a million tokens. */
export interface Prices {
  input: number;
  output: number;
  cacheRead?: number;
  cacheWrite?: number;
}

/** Each is absent when unknown. None is ever guessed from the model's name. */
export interface ModelFacts {
  /** In tokens. */
  contextWindow?: number;
  maxOutput?: number;
  vision?: boolean;
  prices?: Prices;
  /** A Claude model that takes a thinking budget, and no effort. */
  thinksByBudget?: boolean;
  /** Those that it takes, weakest first. */
  efforts?: Effort[];
}

/** What a probe saw the model do. */
export interface Profile {
  at: number;
  firstTokenMs: number;
  streaming: boolean;
  tools: boolean;
  parallelTools: boolean;
  vision: boolean;
}

/** Its own facts come from the provider: its list, or an error that named a limit. */
export interface ModelInfo extends ModelFacts {
  id: string;
  /** From the price package. */
  packaged?: ModelFacts;
  profile?: Profile;
  /** Optional fields that its host has refused by name, as paths such as `reasoning.summary`. */
  refused?: string[];
  /** Unless it is sent a limit, its host ends an answer early. */
  needsOutputCap?: boolean;
  /** Whether its host states what each call cost. */
  bills?: boolean;
  /** The window of a server that cuts a longer prompt without a word. No other source can raise it. */
  servedWindow?: number;
  /** From the user. These win. */
  own?: ModelFacts;
}

export interface Provider {
  id: string;
  name: string;
  /** Absent for a custom endpoint. */
  preset?: string;
  format: WireFormat;
  baseUrl: string;
  /** Those that the user has chosen. */
  models: ModelInfo[];
  /** The provider's own list, when it was last fetched. */
  list?: { at: number; models: ModelInfo[] };
  /** It came from a backup, and is not called until the user has saved it. */
  unconfirmed?: true;
  updatedAt: number;
}

/** The id of the provider whose models run in the browser itself. */
export const DEVICE_PROVIDER = 'device';

/** A GGUF model in this browser's storage, or on its way there. */
export interface ModelFile {
  id: string;
  /** Its id as one of the provider's models. */
  name: string;
  status: 'fetching' | 'checking' | 'ready' | 'failed' | 'removing';
  /** Absent for a copy from the disk. */
  link?: string;
  sha256?: string;
  /** 0 while unknown. */
  bytes: number;
  received: number;
  failure?: Failure;
  trainedWindow?: number;
  /** Whether its chat template has a place for tools. */
  tools?: boolean;
}

/** AES-GCM. */
export interface Sealed {
  iv: Uint8Array<ArrayBuffer>;
  data: Uint8Array<ArrayBuffer>;
}

/** Keys have a table of their own, so that nothing which copies records can copy a key by accident. */
export interface Secret {
  id: string;
  value: string | Sealed;
  /** Only on the row `VAULT`, which exists while a passphrase is set: how to derive its key. */
  derivation?: { salt: Uint8Array<ArrayBuffer>; iterations: number };
}

export const VAULT = 'vault';

export interface ModelRef {
  providerId: string;
  model: string;
}

export interface Usage {
  /** All of the prompt, cached parts included. */
  inputTokens: number;
  /** Reasoning included. */
  outputTokens: number;
  cachedTokens?: number;
  cacheWriteTokens?: number;
  /** In US dollars, where the provider states it. */
  billed?: number;
}

/** `chat` is a step of the loop, and `feature` any other call, such as evaluating an idea. */
export type Purpose = 'chat' | 'title' | 'summary' | 'vision' | 'test' | 'feature';

/** One call to a model. */
export interface UsageRow extends ModelRef, Usage {
  id: string;
  at: number;
  purpose: Purpose;
  chatId?: string;
  /** The chat whose budget pays: `chatId`, or the one that it was delegated from. */
  rootChatId?: string;
  turnId?: string;
  cachedTokens: number;
  /** The provider reported no counts, as after a Stop, so they come from the length of the text. */
  estimated?: boolean;
  /** In US dollars. Null when the price is unknown. */
  cost: number | null;
}

export const DAY_TALLY = 'day';
/** There is one for each `rootChatId`. */
export const CHAT_TALLY = 'chat';

/** A request's body, as the first `shared` characters of the body of `baseId`, and then `rest`. */
export interface SentRequest extends ModelRef {
  /** Also the id of its `UsageRow`, if it was answered. */
  id: string;
  chatId: string;
  at: number;
  purpose: Purpose;
  url: string;
  baseId: string | null;
  shared: number;
  rest: string;
}

export interface ImageRef {
  id: string;
  name: string;
  mediaType: 'image/png' | 'image/jpeg' | 'image/gif' | 'image/webp';
  /** Base64. Only `images` and a request on its way hold it. */
  data?: string;
}

export interface StoredImage extends ImageRef {
  chatId: string;
  data: string;
  /** 0 while it waits in the composer. */
  sent: 0 | 1;
}

export interface ToolSpec {
  name: string;
  description: string;
  parameters: Record<string, unknown>;
}

/** Provider data that must go back unchanged to the model that made it. Only its adapter reads it. */
export interface Replay {
  /** The part that is signed for one exact conversation, and must be left out once that has changed. */
  bound?: Record<string, unknown>;
  [field: string]: unknown;
}

export interface ReplyCall {
  wireId: string;
  name: string;
  arguments: string;
  /** The stream never said that this call was whole. */
  cutOff?: boolean;
  replay?: Replay;
}

/** A call travels with its result, so no request can hold one without the other. */
export interface AnsweredCall extends ReplyCall {
  result: string;
  failed: boolean;
}

export type Message =
  | {
      role: 'user';
      text: string;
      /** How many characters at the start of `text` are the user's own words. */
      typed?: number;
      images?: ImageRef[];
    }
  | {
      role: 'assistant';
      text: string;
      reasoning: string;
      model: ModelRef;
      replay?: Replay;
      calls: AnsweredCall[];
    };

/** `length`: the output limit was hit. `cut`: the stream broke off. `stopped`: the user pressed Stop. */
export type Ending = 'complete' | 'length' | 'filtered' | 'cut' | 'stopped';

declare module '@/store/device-records' {
  interface DeviceValues {
    modelFiles: ModelFile[];
    /** `source` stands in for Hugging Face. */
    modelOptions: { source?: string; processorOnly?: boolean };
  }
}
