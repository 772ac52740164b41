import fs from 'node:fs';
import fc from 'fast-check';
import type { TestFolder } from '../folder';
import { calls, say, type ModelServer } from '../model-server';
import { endOf } from './draft';
import { Reference, type Chat } from './reference';
import { expectedScreen, screenOf, type ReadRows } from './screen';
import {
  DIR,
  filesOf,
  holdsSomething,
  isText,
  isWithin,
  put,
  textOf,
  withWord,
  wordsOf,
  type Entry,
} from './tree';
import { chooseWrite, Dice, replacing, type Request } from './writes';

const START = new Map([
  ['a', 'a1x a2x a3x'],
  ['b', DIR],
  ['b/a', 'b1x b2x b3x'],
  ['b/b', DIR],
  ['lib', DIR],
  ['lib/a', 'c1x c2x c3x'],
  ['lib/.git', DIR],
  ['lib/.git/HEAD', 'h1x h2x h3x'],
  ['lib/.git/refs', DIR],
]);

export const START_FILES = filesOf(START);

/** Shortens each run of lines between two words, so that a difference can be read. */
const brief = (files: Record<string, string>) =>
  Object.entries(files)
    .map(([path, text]) => `${path} ${text.replace(/\n(\d)a\n\1b\n\1c\n\1d\n\1e\n\1f\n\1g\n\1h\n/g, ' $1 ')}`)
    .sort();

/** What to do if later edits collide with an undo, and the paths in which they should. */
export interface Collisions {
  conflicts: string[];
  overwrite: boolean;
}

/** The product as a user works it: through its operations, or through its screens. */
export interface Player {
  folder: TestFolder;
  model: ModelServer;
  rows: ReadRows;
  chatId: () => string;
  /** Sends a message, approves all that asks, and waits for `answer`. */
  send: (text: string, mode: string, answer: string) => Promise<void>;
  applyAll: (succeeds: boolean) => Promise<void>;
  discardAll: () => Promise<void>;
  decideHunk: (act: 'apply' | 'discard', path: string, hunk: number) => Promise<void>;
  bringBack: () => Promise<void>;
  takeBack: (act: 'undo' | 'redo', message: string, collisions: Collisions) => Promise<void>;
  rewind: (message: string, what: 'files' | 'both', collisions: Collisions) => Promise<void>;
  fork: () => Promise<void>;
  open: (chatId: string) => Promise<void>;
  /** Fails unless `read` gives `expected`, now or once the product has come to rest. */
  check: (read: () => Promise<unknown>, expected: unknown) => Promise<void>;
}

/** Plays random steps on the product and on the reference, and compares the two after each. */
export async function play(player: Player, seed: number, length: number) {
  const { folder, model } = player;
  const dice = new Dice(fc.sample(fc.nat(), { seed, numRuns: length * 400, unbiased: true }));
  const reference = new Reference(new Map(START));
  const { disk } = reference;
  const chats = new Map<string, Chat>([[player.chatId(), reference.chat]]);
  const log: string[] = [];
  /** What the model is sure to have read or written last. Anything else it reads before it writes. */
  const known = new Map<string, Entry>();
  const touched = new Set<string>();
  let turns = 0;

  async function send(mode: string, steps: Request[][]) {
    const turn = turns;
    log.push(
      `Turn ${turn}, ${mode}: ${JSON.stringify(steps.map((step) => step.at(-1))).replace(/\\n\d[a-h]/g, '')}`,
    );
    reference.chat.turns.push(turn);
    model.will(...steps.map((step) => calls(...step)), say(`Done with ${turn}.`));
    await player.send(`Turn ${turn}`, mode, `Done with ${turn}.`);
  }

  async function write() {
    const { draft } = reference.chat;
    const mode = dice.pick(['review', 'review', 'ask', 'auto']) ?? '';
    const steps: Request[][] = [];
    turns++;
    for (let left = 1 + dice.below(3); left > 0; left--) {
      const chosen = chooseWrite(dice, draft);
      if (!chosen) continue;
      const isNear = (path: string) =>
        chosen.roots.some(
          (root) => isWithin(path, root) || isWithin(root, path) || path.split('/')[0] === root.split('/')[0],
        );
      const near = draft.changes.filter(([path]) =>
        chosen.isEdit ? chosen.roots.includes(path) : isNear(path),
      );
      // A card also writes the drafted work that it rests on. Of that, only edits to one file are played.
      const isPlain = near.every(
        ([path, { base }]) => chosen.isEdit && isText(base) && base === disk.get(path),
      );
      if (mode !== 'review' && !isPlain) continue;
      const [before, earlier] = [draft.view, draft.changes.map(([path]) => path)];
      chosen.draft(turns);
      const after = draft.view;
      const changed = [...new Set([...before.keys(), ...after.keys()])].filter(
        (path) => before.get(path) !== after.get(path),
      );
      const isKnown = (path: string) => known.has(path) && known.get(path) === before.get(path);
      const unread = changed.filter((path) => touched.has(path) && !isKnown(path));
      steps.push([...unread.map((path): Request => ['read_file', { path }]), chosen.request]);
      for (const path of changed) {
        known.set(path, after.get(path));
        touched.add(path);
      }
      const own = draft.changes
        .map(([path]) => path)
        .filter((path) => changed.includes(path) || !earlier.includes(path));
      if (mode !== 'review') reference.apply(own);
    }
    if (steps.length > 0) await send(mode, steps);
  }

  /** The model writes, without a look, over what has changed since it knew it. */
  async function writeBlindly() {
    const { view } = reference.chat.draft;
    const outdated = [...known].filter(
      ([path, entry]) => isText(entry) && isText(view.get(path)) && view.get(path) !== entry,
    );
    const [path] = dice.pick(outdated) ?? [];
    if (!path) return;
    turns++;
    await send('auto', [[replacing(path, dice.file(), dice.below(2) === 0)]]);
    await player.check(async () => /changed since you read it/.test(model.results().at(-1) ?? ''), true);
  }

  function editOutside() {
    const kind = dice.pick(['edit', 'edit', 'edit', 'create', 'delete', 'git init']);
    const [file, any, free] = [dice.existing(disk, isText), dice.existing(disk), dice.free(disk)];
    const directory = dice.existing(disk, (entry) => entry === DIR);
    const set = (path: string, entry: Entry) => {
      log.push(`Outside: ${path} = ${entry}`);
      put(disk, path, entry);
      if (entry) folder.write(entry === DIR ? { [`${path}/`]: '' } : { [path]: textOf(entry) });
      else fs.rmSync(folder.path(path), { recursive: true });
    };
    if (kind === 'edit' && file) set(file, withWord(disk.get(file), dice.below(3), dice.word()));
    if (kind === 'create' && free && disk.has(free.replace(/\/[^/]+$/, ''))) set(free, dice.file());
    if (kind === 'delete' && any && !holdsSomething(disk, any)) set(any, undefined);
    if (kind === 'git init' && directory)
      for (const name of ['.git', '.git/refs']) set(`${directory}/${name}`, DIR);
  }

  async function applyAll() {
    const paths = reference.chat.draft.changes.map(([path]) => path);
    if (paths.length === 0) return;
    const succeeds = reference.apply(paths);
    log.push(succeeds ? 'Apply all' : 'Apply all, which is refused');
    await player.applyAll(succeeds);
    if (!succeeds) await discardAll(false);
  }

  async function discardAll(regrets = dice.below(2) === 0) {
    const { changes } = reference.chat.draft;
    if (changes.length === 0 || (regrets && changes.some(([path, { base }]) => base !== disk.get(path))))
      return;
    log.push(regrets ? 'Discard all, and bring it back' : 'Discard all');
    await player.discardAll();
    if (regrets) return player.bringBack();
    reference.discardAll();
    known.clear();
  }

  async function decideHunk() {
    const edited = reference.chat.draft.changes.filter(
      ([path, { base, edits }]) =>
        base === disk.get(path) && [base, ...edits.map(({ after }) => after)].every(isText),
    );
    const [path, drafted] = dice.pick(edited) ?? [];
    if (!path || !drafted) return;
    const places = [0, 1, 2].filter((at) => wordsOf(drafted.base)[at] !== wordsOf(endOf(drafted))[at]);
    const [hunk, act] = [
      dice.below(places.length),
      dice.pick(['apply', 'apply', 'discard', 'regret'] as const),
    ];
    log.push(`Hunk ${hunk} of ${path}: ${act}`);
    await player.decideHunk(act === 'apply' ? act : 'discard', path, hunk);
    if (act === 'regret') await player.bringBack();
    else reference.decideWord(act, path, places[hunk]);
  }

  async function takeBack(act: 'undo' | 'redo') {
    const fates = act === 'undo' ? ['standing', 'unchanged'] : ['undone'];
    const offered = reference.chat.history.filter(
      ({ fate, before, after }) => fates.includes(fate) && (isText(before) || isText(after)),
    );
    const turn = dice.pick([...new Set(offered.map((one) => one.turn))].slice(-3));
    if (!turn) return;
    const overwrite = dice.below(3) === 0;
    const conflicts =
      act === 'undo' ? reference.undo((one) => one === turn, overwrite) : reference.redo(turn, overwrite);
    log.push(`${act} ${turn}, ${overwrite ? 'overwriting' : 'keeping'} [${conflicts.join()}]`);
    known.clear();
    await player.takeBack(act, `Turn ${turn}`, { conflicts, overwrite });
  }

  async function rewind() {
    const { chat } = reference;
    const [turn, what] = [dice.pick(chat.turns.slice(-3)), dice.pick(['files', 'both'] as const)];
    if (!turn) return;
    reference.rewindDraft(turn);
    const conflicts = reference.undo((one) => one >= turn, false);
    if (what === 'both') chat.turns = chat.turns.filter((one) => one < turn);
    log.push(`Rewind ${what} to ${turn}, keeping [${conflicts.join()}]`);
    known.clear();
    await player.rewind(`Turn ${turn}`, what, { conflicts, overwrite: false });
  }

  async function changeChat() {
    const id = dice.pick([...chats.keys()]) ?? '';
    if (id === player.chatId()) {
      if (reference.chat.turns.length === 0) return;
      await player.fork();
      chats.set(player.chatId(), reference.fork());
    } else {
      await player.open(id);
      known.clear();
    }
    log.push(`In chat ${[...chats.keys()].indexOf(player.chatId())}`);
    reference.chat = chats.get(player.chatId());
  }

  const [undo, redo] = [() => takeBack('undo'), () => takeBack('redo')];
  const steps = [
    [write, write, write, write, write, writeBlindly, editOutside, editOutside],
    [applyAll, applyAll, decideHunk, decideHunk, decideHunk, discardAll],
    [undo, undo, undo, redo, redo, redo, rewind, changeChat],
  ].flat();
  try {
    while (log.length < length) {
      const done = log.length;
      // Once the tree has changed its shape under a draft, the user settles that first.
      await (reference.chat.draft.fits ? dice.pick(steps) : applyAll)();
      if (log.length === done) continue;
      await player.check(
        async () => ({ tree: brief(folder.tree()), ...(await screenOf(player.rows, player.chatId())) }),
        {
          tree: brief(filesOf(disk)),
          ...expectedScreen(reference.chat),
        },
      );
    }
  } catch (error) {
    if (error instanceof Error) error.message = `Seed ${seed}, after\n${log.join('\n')}\n\n${error.message}`;
    throw error;
  }
  return log;
}
