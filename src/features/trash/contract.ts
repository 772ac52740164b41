import type { InputOf } from '@/core/operations/names';
import type { StringKey } from '@/kit/i18n';
import type { trashOperations } from './engine/operations';

/** A kind of record that can be in the trash. */
export interface Trashed {
  kind: InputOf<'purge_trash'>['items'][number]['kind'];
  label: StringKey;
  /** Those that are in the trash. It runs in a live query. */
  list: () => Promise<{ id: string; title: string; deletedAt: number | null }[]>;
  restore: (id: string) => Promise<unknown>;
}

declare module '@/core/operations/names' {
  interface FeatureOperations {
    trash: typeof trashOperations;
  }
}

declare module '@/base/error-codes' {
  interface FeatureErrors {
    trash: 'purge_busy';
  }
}

declare module '@/kit/slots' {
  interface Lists {
    'trash.kinds': Trashed;
  }
}
