import type { z } from 'zod';
import type { Failure } from '@/base/errors';
import type { Ask, EntryBody, InboxItem, PartialReply, Situation, ToolResult } from '@/core/chat/records';
import type { Step } from '@/core/chat/transcript';
import type { DrawPages, ReadDocument } from '@/core/documents/formats';
import type { DrawPicture } from '@/core/documents/making/figures';
import type { ModelAccess } from '@/core/models/ask';
import type { KnownSecrets } from '@/core/secrets/known-secrets';
import type { KeySource } from '@/core/secrets/stored-keys';
import type { FileStore, MountHooks } from '@/core/workspace/disk/disk';
import type { Searcher } from '@/core/workspace/search/search';
import type { Workspace } from '@/core/workspace/workspace';
import type { Sandbox } from '@/sandbox/kernel/protocol';
import type { Db } from '@/store/db';
import type { Caller, Risk } from './audit-records';
import type { InputOf, OperationName, ValueOf } from './names';
import type { Settings } from './settings';

/** Everything outside the program. The engine supplies the browser's, and a test its own. */
export interface Runtime extends FileStore, ModelAccess {
  catalogue: Catalogue;
  hooks: readonly FeatureHooks[];
  searcher: Searcher;
  sandbox: Sandbox;
  readDocument: ReadDocument;
  drawPages: DrawPages;
  drawPicture: DrawPicture;
  /** Shows the reply so far in every tab. */
  broadcast: (partial: PartialReply) => void;
  /** Awaited before lining up for work, so that a tab that is better fit for it gets there first. */
  giveWay?: () => Promise<void>;
}

/** How a feature takes part in what no operation starts. The layers below call these, and know no feature. */
export interface FeatureHooks extends MountHooks {
  /** A note to go after the message that starts a turn. `steps` are those of the context so far. */
  recall?: (
    runtime: Runtime,
    message: InboxItem,
    steps: Step[],
    signal: AbortSignal,
  ) => Promise<EntryBody | null>;
  /** Topics for the model's situation, asked for before each step. One that ceases to apply is empty. */
  situation?: (store: FileStore, chatId: string) => Promise<Situation>;
  /** Topics that are slow to learn, asked for when a turn starts. `workspace` is the chat's, without its draft. */
  survey?: (runtime: Runtime, workspace: Workspace) => Promise<Situation>;
  /** Rewrites an answer for a file that is read outside the app. */
  exportAnswer?: (db: Db, text: string) => Promise<string>;
  /** Operations that stored rows define. Read through a live query. */
  operations?: (db: Db) => Promise<Operation[]>;
  /** Brings rows and what they stand for outside the database into step, around a backup and the mirror. */
  settle?: (store: FileStore & KeySource) => Promise<void>;
  /** Starts in every tab's worker. So it must work from stored rows, and be safe to run twice at once. */
  watch?: (runtime: Runtime, onError: (error: unknown) => void) => unknown;
}

export interface Lendable extends Runtime {
  /** Runs an operation for another caller, as a call of its own. One with a `refusal` is only audited. */
  invokeAs: (
    caller: Caller,
    call: { name: string; input: unknown; refusal?: Error },
  ) => Promise<Result<unknown>>;
}

/** The parts of the runtime that an operation gets only if it lists them in `needs`. */
export const NEEDS = {
  keys: ['keyring'],
  models: ['callModel', 'keyring', 'sleep'],
  sandbox: ['sandbox'],
  search: ['searcher'],
  documents: ['readDocument', 'drawPages', 'drawPicture'],
  catalogue: ['catalogue'],
  otherCallers: ['invokeAs'],
  /** To run what a watcher runs. */
  everything: [
    'callModel',
    'keyring',
    'sleep',
    'sandbox',
    'searcher',
    'readDocument',
    'drawPages',
    'drawPicture',
    'catalogue',
    'broadcast',
    'giveWay',
  ],
} as const satisfies Record<string, (keyof Lendable)[]>;

export type Need = keyof typeof NEEDS;

export type Context<Needs extends Need = never> = BaseContext & Pick<Lendable, (typeof NEEDS)[Needs][number]>;

interface BaseContext extends FileStore {
  hooks: Runtime['hooks'];
  /** The same each time that one call is run, also after a reload. */
  invocationId: string;
  caller: Caller;
  /** Data for code that runs in the sandbox. */
  env?: Record<string, string>;
  /** The id of the call whose card shows this work. */
  callId: string;
  signal: AbortSignal;
  settings: Settings;
  secrets: KnownSecrets;
  /** The calling chat's files. What is written there is stored together with the result. */
  workspace: () => Promise<Workspace>;
  /**
   * Runs another operation for the same caller, under its own policy, on the same workspace. If it needs
   * approval, so does this call, which then runs again from its start: invoke before any other effect.
   */
  invoke: <Name extends OperationName>(name: Name, input: InputOf<Name>) => Promise<Result<ValueOf<Name>>>;
  /** `invoke` for a name that is known only at run time. */
  invokeByName: (name: string, input: unknown) => Promise<Result<unknown>>;
  /** Goes on only if the user has approved exactly this, whatever the policy. The call runs again once they have. */
  confirm: (asks: Ask) => void;
}

export interface Result<Value = undefined> extends ToolResult {
  /** For a caller that is code, such as a screen. It is not stored. */
  value?: Value;
}

export interface Operation<
  Name extends string = string,
  Input extends z.ZodType = z.ZodType,
  Value = unknown,
  Needs extends Need = Need,
> {
  name: Name;
  description: string;
  input: Input;
  /** The JSON schema to show, where another program checks the input. */
  parameters?: Record<string, unknown>;
  risk: Risk;
  needs?: readonly Needs[];
  /** Whether running it again after a crash can do no harm. If not, its outcome is then reported as unknown. */
  repeatable: boolean;
  /** `core` tools are in every request, `extra` ones are found with `find_tools`, and `user` ones are no tools. */
  reach: 'core' | 'extra' | 'user';
  /** Other agents may call it over MCP. So it touches no file, runs no code, calls no model and deletes nothing. */
  exposed?: boolean;
  /** `run` touches only the database, and runs in the transaction that stores its result. */
  atomic?: boolean;
  /** It always asks through `confirm`, with more to show than its arguments, and so is not asked about twice. */
  confirms?: boolean;
  /** Fields of the input that are stored for a model to read. `run` gets them with placeholders for secrets. */
  covers?: string[];
  /** The name of the record that it deletes, which the audit could not look up afterwards. Never for one that is erased. */
  subject?(input: z.output<Input>, db: Db): Promise<string | undefined>;
  /** Neighbouring calls of it run at once, as reads do. */
  parallel?: boolean;
  /** With this it is allowed by default, and asks for the calls that this picks out. */
  needsApproval?(input: z.output<Input>, context: Context<NoInfer<Needs>>): Promise<boolean>;
  run(input: z.output<Input>, context: Context<NoInfer<Needs>>): Promise<Result<Value>>;
}

/** What a feature gives the engine, from its `engine/register.ts`. */
export interface EngineFeature {
  operations: readonly Operation[];
  hooks?: FeatureHooks[];
}

export type Catalogue = ReadonlyMap<string, Operation>;

/** A method may take a wider context than it is declared with. As properties, these may not exceed `needs`. */
interface WithinNeeds<Needs extends Need> {
  needsApproval?: (input: never, context: Context<Needs>) => unknown;
  run: (input: never, context: Context<Needs>) => unknown;
}

export function defineOperation<
  const Name extends string,
  Input extends z.ZodType,
  Value = undefined,
  Needs extends Need = never,
>(
  operation: Operation<Name, Input, Value, Needs> & WithinNeeds<NoInfer<Needs>>,
): Operation<Name, Input, Value, Needs> {
  return operation;
}

/** An operation that no model may call, such as approving or granting. It returns only its value. */
export function defineUserOperation<
  const Name extends string,
  Input extends z.ZodType,
  Value = void,
  Needs extends Need = never,
>(
  operation: Pick<
    Operation<Name, Input, unknown, Needs>,
    'needs' | 'name' | 'description' | 'input' | 'risk' | 'atomic' | 'covers' | 'subject'
  > & {
    run: (input: z.output<Input>, context: Context<NoInfer<Needs>>) => Promise<Value>;
  },
): Operation<Name, Input, Value, Needs> {
  return {
    ...operation,
    reach: 'user',
    repeatable: false,
    run: async (input, context) => ({ text: '', value: await operation.run(input, context) }),
  };
}

/** What a tab's screens can ask of its worker. A failure is returned, since a thrown one loses its code. */
export interface Engine {
  invoke: (
    name: string,
    input: unknown,
    chatId?: string,
  ) => Promise<{ result: Result<unknown> } | { failure: Failure }>;
}
