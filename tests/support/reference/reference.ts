import { Draft, endOf, rebased, type Drafted } from './draft';
import { carry, COLLIDES, DIR, holdsSomething, isText, parentsOf, put, withWord, wordsOf } from './tree';
import type { Entry, Tree } from './tree';

interface Change {
  path: string;
  before: Entry;
  after: Entry;
  /** The path that it was renamed from. */
  from?: string;
}

/** What a turn did to a path on the disk. A fork shares these with its source. */
export interface Written extends Change {
  turn: number;
  fate: 'standing' | 'undone' | 'unchanged' | 'stays';
  /** What its last undo did, and which undo that was. */
  undo?: Change & { act: number };
}

export interface Chat {
  draft: Draft;
  history: Written[];
  /** The turns of the branch that is on screen. */
  turns: number[];
}

/** What Deskhand should do to a folder, in plain maps: no hashes, no journal and no merge of lines. */
export class Reference {
  chat: Chat;
  private acts = 0;
  /** Directories that an undo or a redo had to make for a turn's files. The opposite act removes them. */
  private scaffolds: { path: string; turn: number; act?: number }[] = [];

  constructor(readonly disk: Tree) {
    this.chat = { draft: new Draft(disk), history: [], turns: [] };
  }

  fork(): Chat {
    const { draft, history, turns } = this.chat;
    return {
      draft: new Draft(this.disk, structuredClone(draft.paths)),
      history: history.filter(({ turn }) => turns.includes(turn)),
      turns: [...turns],
    };
  }

  /** False, with nothing written, if the disk has changed in a way that collides. */
  apply(paths: string[]) {
    const { draft } = this.chat;
    const next = new Map(this.disk);
    const parts = new Map<string, Drafted>();
    for (const path of draft.withWaypoints(paths)) {
      const [drafted, now] = [draft.paths.get(path), this.disk.get(path)];
      const end = carry(endOf(drafted), drafted.base, now);
      if (end === COLLIDES) return false;
      if (!paths.includes(path)) parts.set(path, drafted);
      else if (now !== endOf(drafted)) parts.set(path, rebased(drafted, now));
      put(next, path, end);
    }
    for (const path of [...parts.keys()].sort().reverse()) {
      if (!paths.includes(path) || next.get(path) === DIR || !holdsSomething(next, path)) continue;
      if (next.has(path) || this.disk.get(path) !== DIR) return false;
      next.set(path, DIR);
      parts.delete(path);
    }
    if ([...next.keys()].some((path) => parentsOf(path).some((parent) => isText(next.get(parent)))))
      return false;

    const written = [...parts].flatMap(([path, drafted]) => writtenOf(path, drafted));
    for (const { turn, path, after } of written.toSorted((a, b) => a.turn - b.turn)) {
      for (const parent of after ? parentsOf(path) : []) {
        if (next.has(parent) || !holdsSomething(next, parent)) continue;
        next.set(parent, DIR);
        written.push({ turn, path: parent, before: undefined, after: DIR, fate: 'standing' });
      }
    }
    this.chat.history.push(...written.sort((a, b) => a.turn - b.turn));
    for (const path of draft.withWaypoints(paths)) draft.paths.delete(path);
    this.become(next);
    return true;
  }

  /** Applies or discards one word of a file whose base the disk still has. */
  decideWord(act: 'apply' | 'discard', path: string, at: number) {
    const { draft, history } = this.chat;
    const drafted = draft.paths.get(path);
    const { base, edits } = drafted;
    const word = wordsOf(act === 'apply' ? endOf(drafted) : base)[at];
    if (act === 'apply') {
      const alone = edits.map((edit) => ({ ...edit, after: withWord(base, at, wordsOf(edit.after)[at]) }));
      history.push(...writtenOf(path, { base, edits: alone }));
      put(this.disk, path, withWord(base, at, word));
    }
    drafted.base = withWord(base, at, word);
    drafted.edits = edits.map((edit) => ({ ...edit, after: withWord(edit.after, at, word) }));
    draft.tidy();
  }

  discardAll() {
    const { draft } = this.chat;
    for (const path of draft.withWaypoints(draft.changes.map(([one]) => one))) draft.paths.delete(path);
  }

  rewindDraft(turn: number) {
    const { draft } = this.chat;
    for (const drafted of draft.paths.values())
      drafted.edits = drafted.edits.filter((edit) => edit.turn < turn);
    draft.tidy();
  }

  /** Returns the paths in which later edits collide. They are kept, or with `overwrite` restored all the same. */
  undo(isPicked: (turn: number) => boolean, overwrite: boolean) {
    const { history } = this.chat;
    const picked = history.filter(({ turn, fate }) => isPicked(turn) && fate !== 'undone');
    const above = picked.flatMap(({ path }) => parentsOf(path));
    const all = history.filter(
      (one) => picked.includes(one) || (one.fate === 'stays' && !one.before && above.includes(one.path)),
    );
    const act = ++this.acts;
    const scaffolds = this.scaffolds.filter(
      (one) => !one.act && picked.some(({ turn }) => turn === one.turn),
    );
    const { conflicts, done, made } = this.takeBack(all, scaffolds, overwrite);
    for (const [at, written] of all.entries()) {
      const change = done[at];
      if (!change) written.fate = written.after === DIR ? 'stays' : written.fate;
      else if (change.before === change.after) written.fate = 'unchanged';
      else Object.assign(written, { fate: 'undone', undo: { ...change, act } });
    }
    this.scaffolds.push(...made.map(({ path, at }) => ({ path, turn: all[at].turn, act })));
    return conflicts;
  }

  /** Takes back the turn's last undo. */
  redo(turn: number, overwrite: boolean) {
    const undone = this.chat.history.filter((one) => one.turn === turn && one.fate === 'undone');
    const act = Math.max(...undone.map(({ undo }) => undo.act));
    const all = undone.filter(({ undo }) => undo.act === act).reverse();
    const scaffolds = this.scaffolds.filter((one) => one.act === act && one.turn === turn);
    const { conflicts, done, made } = this.takeBack(
      all.map(({ undo }) => undo),
      scaffolds,
      overwrite,
    );
    for (const [at, written] of all.entries()) if (done[at]) written.fate = 'standing';
    this.scaffolds.push(...made.map(({ path }) => ({ path, turn })));
    return conflicts;
  }

  private takeBack(given: Change[], scaffolds: Reference['scaffolds'], overwrite: boolean) {
    const changes: Change[] = [
      ...scaffolds.map(({ path }) => ({ path, before: undefined, after: DIR })),
      ...given,
    ];
    const conflicts = new Set<string>();
    let kept = new Set<string>();
    /** What was made and taken away again is none of this act's business. */
    const onlyPasses = (path: string) =>
      changes
        .filter((one) => one.path === path)
        .every(({ before }, at, own) => before === own.at(at - 1)?.after);
    for (;;) {
      const count = kept.size;
      for (const { path, from } of changes) if (from && kept.has(from)) kept.add(path);
      const next = new Map(this.disk);
      const collided = new Set<string>();
      const done = changes.toReversed().map(({ path, before, after }): Change | undefined => {
        if (kept.has(path)) return undefined;
        const from = changes.find((other) => other.from === path)?.path;
        if (onlyPasses(path)) return { path, before: after, after: before, from };
        const now = next.get(path);
        const merged = carry(now, after, before);
        if (merged === COLLIDES) collided.add(path);
        put(next, path, merged === COLLIDES ? before : merged);
        return { path, before: now, after: next.get(path), from };
      });
      const changed = changes
        .map(({ path }) => path)
        .filter((path) => next.get(path) !== this.disk.get(path));
      for (const path of changed) {
        const isBuried = parentsOf(path).some(
          (parent) => !changed.includes(parent) && isText(next.get(parent)),
        );
        if (next.has(path) && isBuried) kept.add(path);
        if (next.get(path) !== DIR && holdsSomething(next, path)) kept.add(path);
      }
      if (kept.size > count) continue;
      const asked = changed.filter((path) => collided.has(path));
      for (const path of asked) conflicts.add(path);
      if (asked.length > 0 && !overwrite) {
        kept = new Set(conflicts);
        continue;
      }

      const made = done.flatMap((change, back) =>
        (change?.after && change.after !== change.before ? parentsOf(change.path) : [])
          .filter((path) => !next.has(path) && holdsSomething(next, path) && next.set(path, DIR))
          .map((path) => ({ path, at: given.length - 1 - back })),
      );
      // The draft of a file loses what is taken out of the disk.
      const { draft } = this.chat;
      for (const path of new Set(changed)) {
        const [drafted, now] = [draft.paths.get(path), this.disk.get(path)];
        if (drafted && drafted.base === now && carry(endOf(drafted), now, next.get(path)) !== COLLIDES)
          draft.paths.set(path, rebased(drafted, next.get(path)));
      }
      draft.tidy();
      this.scaffolds = this.scaffolds.filter((one) => !scaffolds.includes(one) || kept.has(one.path));
      this.become(next);
      return { conflicts: [...conflicts], done: done.reverse().slice(scaffolds.length), made };
    }
  }

  private become(next: Tree) {
    this.disk.clear();
    for (const [path, entry] of next) this.disk.set(path, entry);
  }
}

function writtenOf(path: string, { base, edits }: Drafted): Written[] {
  return edits
    .map(({ turn, after, from }, at): Written => {
      const before = at > 0 ? edits[at - 1]?.after : base;
      return { turn, path, before, after, from: before ? undefined : from, fate: 'standing' };
    })
    .filter(({ before, after }) => before !== after);
}
