import { carry, DIR, isBelow, isGit, isText, isWithin, parentsOf, put, type Entry, type Tree } from './tree';

/** What one turn made of a path. */
export interface Edit {
  turn: number;
  after: Entry;
  from?: string;
}

export interface Drafted {
  base: Entry;
  edits: Edit[];
}

export const endOf = ({ base, edits }: Drafted) => (edits.length > 0 ? edits.at(-1)?.after : base);

/** The same edits, on top of another version. */
export function rebased(drafted: Drafted, base: Entry): Drafted {
  const edits = drafted.edits.map((edit) => ({
    ...edit,
    after: carry(edit.after, drafted.base, base, true),
  }));
  return { base, edits };
}

/** What a chat has changed and the disk does not have. */
export class Draft {
  constructor(
    private readonly disk: Tree,
    readonly paths = new Map<string, Drafted>(),
  ) {}

  /** Without the paths whose edits cancel each other out. */
  get changes() {
    return [...this.paths].filter(([, drafted]) => endOf(drafted) !== drafted.base);
  }

  /** The tree as the agent sees it. */
  get view(): Tree {
    const view = new Map(this.disk);
    for (const [path, drafted] of this.changes) put(view, path, endOf(drafted));
    for (const path of view.keys()) for (const parent of parentsOf(path)) view.set(parent, DIR);
    return view;
  }

  /** False once files or directories have come or gone under it. */
  get fits() {
    const changes = new Map(this.changes);
    const kind = (entry: Entry) => (isText(entry) ? 'file' : entry);
    const stays = (path: string) => !changes.has(path);
    return [...changes].every(
      ([path, { base }]) =>
        kind(base) === kind(this.disk.get(path)) &&
        !parentsOf(path).some((parent) => stays(parent) && isText(this.disk.get(parent))) &&
        ![...this.disk.keys()].some((other) => isBelow(other, path) && stays(other)),
    );
  }

  set(turn: number, path: string, after: Entry, from?: string) {
    const { view } = this;
    const parent = parentsOf(path)[0] ?? '';
    const isReplaced = (one: string) => !view.has(one) && this.paths.has(one);
    for (const one of after ? parentsOf(path).filter(isReplaced) : []) this.note(turn, one, undefined, DIR);
    // A directory that was there only for what is in it has no edit of its own.
    const isImplied = view.get(path) === DIR && !this.disk.has(path) && !this.paths.has(path);
    this.note(turn, path, isImplied ? undefined : view.get(path), after, from);
    if (parent && !this.view.has(parent)) this.note(turn, parent, undefined, DIR);
  }

  /** Deletes all at and below `root` that can be, or moves it to `to`. Says whether there was anything. */
  move(turn: number, root: string, to?: string, { namesDirectories = false } = {}) {
    const { view } = this;
    const all = [...view]
      .filter(([path]) => isWithin(path, root) && !isGit(path))
      .sort(([a], [b]) => (a < b ? -1 : 1));
    for (const [path, entry] of to ? all : []) {
      const isNeeded = namesDirectories || !all.some(([other]) => isBelow(other, path));
      if (isNeeded)
        this.set(
          turn,
          to + path.slice(root.length),
          entry,
          isText(entry) ? this.originOf(turn, path) : undefined,
        );
    }
    for (const [path] of all.toReversed())
      if (![...view.keys()].some((other) => isBelow(other, path) && isGit(other)))
        this.set(turn, path, undefined);
  }

  /** These paths, and the names that their files had in between. */
  withWaypoints(picked: string[]) {
    const paths = new Set(picked);
    for (const path of paths) {
      for (const { from = '' } of this.paths.get(path)?.edits ?? []) {
        const source = this.paths.get(from);
        if (source && endOf(source) === source.base) paths.add(from);
      }
    }
    return [...paths];
  }

  /** Drops the edits that change nothing, and the paths that have no other. */
  tidy() {
    for (const [path, drafted] of this.paths) {
      const { base, edits } = drafted;
      drafted.edits = edits.filter(({ after }, at) => after !== (at > 0 ? edits[at - 1]?.after : base));
      if (drafted.edits.length === 0) this.paths.delete(path);
    }
  }

  /** Where a file stood before this turn renamed it. */
  private originOf(turn: number, path: string) {
    const { base, edits = [] } = this.paths.get(path) ?? {};
    const isNew = edits.at(-1)?.turn === turn && !(edits.length > 1 ? edits.at(-2)?.after : base);
    return (isNew && edits.at(-1)?.from) || path;
  }

  private note(turn: number, path: string, before: Entry, after: Entry, from?: string) {
    const known = this.paths.get(path);
    const drafted = known && endOf(known) === before ? known : { base: before, edits: [] };
    const own = drafted.edits.at(-1)?.turn === turn ? drafted.edits.pop() : undefined;
    drafted.edits.push({ turn, after, from: from ?? own?.from });
    this.paths.set(path, drafted);
    this.tidy();
  }
}
