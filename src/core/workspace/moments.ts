import type { Reports } from './disk/disk';
import type { Version } from './records';

/** The state of a workspace at one time, from which a later one can tell what has changed. */
export interface Moment {
  /** Names the folders, and the rules that hide files in them. */
  view: string;
  draft: Map<string, Version>;
  /** By mount, for the folders that report their changes. */
  reports: Map<string, Reports>;
}

/** Files, and directories with all that is in them. Null if anything may have changed. */
export function changedBetween(earlier: Moment, later: Moment): string[] | null {
  if (earlier.view !== later.view || earlier.reports.size !== later.reports.size) return null;
  const changed = [...new Set([...earlier.draft.keys(), ...later.draft.keys()])].filter(
    (path) => earlier.draft.get(path) !== later.draft.get(path),
  );
  for (const [mount, { paths, count }] of later.reports) {
    const before = earlier.reports.get(mount);
    if (before?.paths !== paths || before.count > count) return null;
    changed.push(...paths.slice(before.count, count));
  }
  return changed;
}
