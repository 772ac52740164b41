import type { Declarations } from './table';
import type { TallyName } from './tallies';

/** As much of the declarations as it takes to open the database. It is plain data, which the build works out. */
export interface Layout {
  stores: Record<string, string>;
  /** The tables that go into backups and the mirror. */
  copied: string[];
  outdates: Record<string, TallyName[]>;
}

export function layoutOf(tables: Declarations): Layout {
  const all = [...tables.values()];
  return {
    stores: Object.fromEntries(all.map(({ name, indexes }) => [name, indexes])),
    copied: all.filter(({ copies }) => copies !== 'local').map(({ name }) => name),
    outdates: Object.fromEntries(all.flatMap(({ name, outdates }) => (outdates ? [[name, outdates]] : []))),
  };
}
