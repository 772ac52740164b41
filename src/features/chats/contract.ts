import type { ComponentType } from 'react';
import type { Call, DeviceWork, EntryOf } from '@/core/chat/records';
import type { ModelRef } from '@/core/models/records';
import type { StringKey } from '@/kit/i18n';
import type { chatOperations } from './engine/operations';

export type Popup = 'model' | 'mode';

export interface CommandContext {
  chatId: string;
  /** Opens another chat, or `new`. */
  openChat: (id: string) => void;
  open: (popup: Popup) => void;
  searchModels: (query: string) => void;
}

/** The names of the app's own slash commands. They come before any skill of the same name. */
const COMMAND_NAMES = ['new', 'model', 'mode', 'compact', 'clear', 'fork', 'undo', 'export', 'help'] as const;

export function isCommandName(name: string): boolean {
  return COMMAND_NAMES.some((known) => known === name);
}

export interface SlashCommand {
  name: (typeof COMMAND_NAMES)[number];
  description: StringKey;
  /** What may follow the name. */
  choices?: readonly string[];
  /** It makes use of any text after its name. With neither this nor `choices`, such text stays in the field. */
  usesText?: boolean;
  run: (argument: string, context: CommandContext) => unknown;
}

/** Slash commands that differ from chat to chat. Each prepares the chat, and the line is then sent as a message. */
export interface CommandSource {
  list: (chatId: string) => Promise<{ name: string; hint: string }[]>;
  /** False if it has no command of that name. */
  start: (chatId: string, name: string, argument: string) => Promise<boolean>;
}

export interface PanelTab {
  name: string;
  label: StringKey;
  view: ComponentType<{ chatId: string }>;
  /** Without it, the tab is always there. It is asked again whenever a tab is shown. */
  isOffered?: (chatId: string) => boolean;
  /** Runs in a live query. When it turns true, the tab opens unless another is open. */
  wantsToOpen?: (chatId: string) => Promise<boolean>;
}

export interface NoteRow {
  shows: (entry: EntryOf<'note'>) => boolean;
  view: ComponentType<{ entry: EntryOf<'note'> }>;
}

declare module '@/core/operations/names' {
  interface FeatureOperations {
    chats: typeof chatOperations;
  }
}

declare module '@/base/error-codes' {
  interface FeatureErrors {
    chats:
      | 'already_taken'
      | 'chat_empty'
      | 'too_many_attachments'
      | 'too_many_images'
      | 'unknown_command'
      | 'unknown_mode';
  }
}

declare module '@/kit/slots' {
  interface Slots {
    /** Links to what the chat belongs to. */
    'chat.links': { chatId: string };
    /** Buttons in the header of a chat that has messages. */
    'chat.buttons': { chatId: string };
    'chat.menu': { chatId: string };
    'chat.aboveComposer': { chatId: string };
    /** At the start of the composer's bar. */
    'chat.composerMenus': { chatId: string };
    /** `onPick` adds words to the message. */
    'chat.composerButtons': { chatId: string; onPick: (words: string) => void };
    /** Under a list of chats that has any. */
    'chat.listFooter': object;
    /** The first step of a first visit. */
    'chat.chooseModel': object;
    /** The chats feature's own: why a chat has paused or failed, with the step that goes on. */
    'chat.notices': { chatId: string };
    'chat.deviceWork': { work: DeviceWork };
    'chat.keysLocked': { onUnlocked?: () => void };
    /** A spending cap has paused the run, since this model's calls cannot be counted. */
    'chat.priceUnknown': { model: ModelRef };
    /** In a call's fold. */
    'call.detail': { call: Call };
    /** Under a call's line, never folded away. `Question` shows a call that waits for the user. */
    'call.below': { call: Call; Question: ComponentType<{ call: Call }> };
    /** Above the changes that a call asks to make. */
    'call.proposal': { call: Call };
    /** The chats feature's own: every argument of a call, with records by name. */
    'call.arguments': { input: object };
    'call.needsFolder': { call: Call; path: string; write: boolean };
  }

  interface Lists {
    'chat.commands': SlashCommand;
    'chat.commandSources': CommandSource;
    'chat.panelTabs': PanelTab;
    /** A row of the transcript for each note that `shows` accepts. */
    'chat.noteRows': NoteRow;
  }

  interface Actions {
    'chat.showPanel': (chatId: string, tab: string) => void;
    /** Starts the new chat's message with this text. */
    'chat.prefill': (text: string) => void;
    /** Puts the text before what the user has typed in the chat that is open. */
    'chat.addToMessage': (chatId: string, text: string) => void;
  }
}

declare module '@/core/operations/operation' {
  interface FeatureHooks {
    /**
     * Runs in the transaction in which the user sets a chat's agent going. A feature whose own agent has the chat's
     * draft passes `text` on, and gives the id of the chat that will answer. It throws if it cannot, as when the turn
     * is more than a plain message and so has no `text`.
     */
    takeTurn?: (context: Context, chatId: string, text?: string) => Promise<string | undefined>;
  }
}
