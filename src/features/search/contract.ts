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
  id: string;
  title: string;
  time: number;
  /** The screen that shows it. */
  route: string;
  /** The text around the match. Its odd parts are the matches. */
  snippet: string[];
}

/** A table whose text can be searched. Its key is `id`, and rises with time. */
export interface Searchable<Row = { id: string }> {
  /** As `search_history` names it. */
  kind: string;
  table: string;
  textOf(row: Row): string;
  timeOf(row: Row): number;
  /** Null for a record that is in the trash. */
  describe(db: Db, row: Row): Promise<Pick<Hit, 'title' | 'route'> | null>;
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
      /** Runs before the hit's route is opened. */
      reveal?: (id: string) => Promise<void>;
    };
  }
}
