// What features can add to the shell and to the kit's own parts.
import type { LucideIcon } from 'lucide-react';
import type { ComponentType, ReactElement, ReactNode } from 'react';
import type { NavigateFunction } from 'react-router';
import type { Failure } from '@/base/errors';
import type { Ask, Card } from '@/core/chat/records';
import type { Db } from '@/store/db';
import type { StringKey } from './i18n';
import type { Choice } from './picker';
import type { Bytes } from '@/base/entries';
import type { Version } from '@/core/workspace/records';
import type { FilePlace, FileReference } from './markdown/file-references';

/** A route, with its icon in the rail. */
export interface Screen {
  route: string;
  /** Where its rail icon leads. */
  home: string;
  label: StringKey;
  icon: LucideIcon;
  view: ComponentType;
  /** At the rail's far end. */
  utility?: boolean;
  /** On a phone, the others are in a menu. */
  onPhoneBar?: boolean;
}

/** It is at `#/settings/<name>`, and gets the rest of the address as `detail`. */
export interface SettingsPage {
  name: string;
  label: StringKey;
  icon: LucideIcon;
  view: ComponentType<{ detail?: string }>;
}

/** A row of Home. */
export interface AgendaItem {
  to: string;
  icon: LucideIcon;
  title: string;
  why: string;
  /** Whether it waits for the user. If not, it is running. */
  waits: boolean;
  /** The addresses of other features' rows that are part of this one, and so are not shown beside it. */
  covers?: string[];
}

/** Where the palette was opened. */
export interface PalettePlace {
  navigate: NavigateFunction;
  pathname: string;
}

export interface PaletteGroup {
  heading: StringKey;
  /** Read through a live query, once for each opening. */
  choices: (place: PalettePlace) => Promise<Choice[]>;
  /** Whether it is left out until something has been typed. */
  needsQuery?: boolean;
}

export interface ShortcutGroup {
  title: StringKey;
  /** `Mod` is Ctrl, or ⌘ on a Mac, and a space parts alternatives. */
  keys: () => [meaning: StringKey, keys: string][];
}

/** A tool with a look also has the strings `tool.<name>` and `tool.<name>.done`. Any other gets a plain line. */
export interface ToolLook {
  name: string;
  icon: LucideIcon;
  /** The arguments that say what a call is about. */
  about: string[];
  /** Makes the line's topic of their values. Without it, they are parted by spaces. */
  topic?: (values: string[]) => string;
  /** Whether each call has its own line, even beside another call of this tool. */
  alone?: boolean;
}

/** A kind of record that an operation's argument can point at. */
export interface RecordKind {
  label: StringKey;
  nameOf: (db: Db, id: string) => Promise<string | undefined>;
  /** Lets the form of an operation look one up. */
  finder?: {
    icon: LucideIcon;
    fills: (operation: string, field: string) => boolean;
    list: (db: Db) => Promise<{ id: string; title: string }[]>;
  };
}

declare module './slots' {
  interface Slots {
    /** Above every screen. */
    'shell.notices': object;
    /** For a dialog that must outlive the screen that opened it. */
    'shell.dialogs': object;
    'home.sections': object;
    /** A PDF or Office file. Give it a key that changes with its bytes. `text` spares reading it again. */
    'document.preview': { name: string; bytes: Bytes; text?: string };
    /** The change to such a file. */
    'diff.document': { path: string; before: Version; after: Version; split?: boolean };
    /** Words in Markdown that may name a file. */
    'markdown.file': FilePlace & FileReference & { children: ReactNode };
    'markdown.picture': FilePlace & { path: string; alt: string; fallback: ReactNode };
  }

  interface Actions {
    /** Asks for the passphrase of the stored keys. */
    'keys.unlock': (onUnlocked: () => unknown) => void;
  }

  interface Lists {
    screens: Screen;
    settingsPages: SettingsPage;
    /** `read` runs in a live query. */
    agenda: { read: () => Promise<AgendaItem[]> };
    paletteCommands: { choices: (place: PalettePlace) => Choice[] };
    paletteGroups: PaletteGroup;
    /** What was typed into the palette, as something new. */
    paletteCreations: { choices: (typed: string, place: PalettePlace) => Choice[] };
    /** Gives those details of a failure that it can say in the user's language. */
    failureWordings: { reword: (details: NonNullable<Failure['details']>) => Failure['details'] };
    shortcuts: ShortcutGroup;
    toolLooks: ToolLook;
    /** Draws what these operations ask about, in place of a list of arguments. */
    askViews: { names: string[]; view: ComponentType<{ ask: Ask }> };
    /** The figure at the end of a call's line. `describe` gives undefined for the cards of others. */
    cardFigures: { describe: (card: Card) => string | undefined };
    recordKinds: RecordKind;
    /** A record can keep its draft in a chat without messages. `routeOf` gives the screen that a link to it means. */
    chatOwners: { routeOf: (chatId: string) => Promise<string | undefined> };
    /** A fenced block of this language is shown by `view` once it is whole. */
    markdownFences: { language: string; view: ComponentType<{ code: string }> };
    /** `rewrite` turns a syntax of its own into links, and `render` gives null for the links of others. */
    markdownLinks: { rewrite: (text: string) => string; render: (href: string) => ReactElement | null };
  }
}
