import type { LucideIcon } from 'lucide-react';
import type { StringKey } from '@/kit/i18n';
import type { Db } from '@/store/db';
import type { searchOperations } from './engine/operations';

export interface SearchQuery {
  /** Every word, or quoted phrase, must occur. Letter case does not count. */
  text: string;
  kind?: string;
  /** Leaves out what is older. */
  since?: number;
  limit: number;
}

export interface Hit {
  kind: string;
  table: string;
  /** The row's key. */
  id: string;
  title: string;
  time: number;
  /** The screen that shows it. */
  route: string;
  /** The text around the match. Its odd parts are the matches. */
  snippet: string[];
}

/** A table whose text can be searched. Its key is a string, and the highest is searched first. */
export interface Searchable<Row = object> {
  /** What the user or `search_history` can narrow a search to. Several tables can share one. */
  kind: string;
  table: string;
  textOf(row: Row): string;
  /** The part of that text which the hit's screen shows, if not all. A match elsewhere is shown in a dialog over it. */
  shownOf?(row: Row): string;
  timeOf(row: Row): number;
  /** For a table whose rows can be large: how many are read at a time. Less of its text stays in memory too. */
  rowsAtOnce?: number;
  /** Null for a record that is in the trash. */
  describe(db: Db, row: Row): Promise<Pick<Hit, 'title' | 'route'> | null>;
  /** A closer route than that of `describe`, which takes too long to work out for every hit. */
  locate?(db: Db, row: Row): Promise<string | undefined>;
}

/** What `search_history` covers. The tables' rules load on first use. */
export interface History {
  kinds: string[];
  load: () => Promise<Searchable[]>;
}

/** Calls `onHits` as hits are found, newest first within each kind. A later search ends an earlier one. */
export type ContentSearch = (query: SearchQuery, onHits: (hits: Hit[]) => unknown) => Promise<void>;

declare module '@/core/operations/names' {
  interface FeatureOperations {
    search: ReturnType<typeof searchOperations>;
  }
}

declare module '@/kit/slots' {
  interface Lists {
    /** How the palette shows the hits of one `Searchable`. */
    'search.kinds': {
      kind: string;
      label: StringKey;
      icon: LucideIcon;
      /** Selects the part of the hit's screen in which its word is looked for. Without it, that is `main`. */
      within?: string;
    };
  }
}
