import type { Draft } from './draft';
import { DIR, holdsSomething, isGit, isText, isWithin, parentsOf, textOf, withWord, wordsOf } from './tree';
import type { Tree } from './tree';

export type Request = [name: string, input: object];

/** Few names, each a file at one time and a directory at another, so that steps keep running into each other. */
const NAMES = ['a', 'b', 'lib'];

/** All that a seed decides. */
export class Dice {
  private words = 0;

  constructor(private readonly numbers: number[]) {}

  below = (count: number) => (this.numbers.pop() ?? 0) % count;
  pick = <T>(items: T[]): T | undefined => items[this.below(items.length || 1)];
  word = () => `w${++this.words}x`;
  file = () => [this.word(), this.word(), this.word()].join(' ');

  existing(tree: Tree, test: (entry: string) => boolean = () => true) {
    return this.pick(
      [...tree]
        .filter(([path, entry]) => !isGit(path) && test(entry))
        .map(([path]) => path)
        .sort(),
    );
  }

  /** A path that is free, and lies below no file. */
  free(tree: Tree) {
    const paths = Array.from({ length: 8 }, () =>
      Array.from({ length: 1 + this.below(3) }, () => this.pick(NAMES)).join('/'),
    );
    return paths.find((path) => !tree.has(path) && !parentsOf(path).some((one) => isText(tree.get(one))));
  }
}

export interface Write {
  request: Request;
  /** It touches these, and all below them. */
  roots: string[];
  isEdit?: boolean;
  draft: (turn: number) => void;
}

const shell = (command: string): Request => ['run_command', { command }];
const makeParent = (path: string) => (path.includes('/') ? `mkdir -p ${parentsOf(path)[0]} && ` : '');

export function replacing(path: string, entry: string, byTool: boolean): Request {
  const content = textOf(entry);
  return byTool
    ? ['write_file', { path, content }]
    : shell(`${makeParent(path)}cat > ${path} <<'END'\n${content}END`);
}

/** A call that the model could make now, and what it should do to the draft. */
export function chooseWrite(dice: Dice, draft: Draft): Write | undefined {
  const { view } = draft;
  const byTool = dice.below(2) === 0;
  const kind = dice.pick([
    'edit',
    'edit',
    'edit',
    'create',
    'create',
    'mkdir',
    'remove',
    'move',
    'move',
    'swap',
  ]);
  const [file, any, free] = [dice.existing(view, isText), dice.existing(view), dice.free(view)];
  const inside = [...view.keys()].filter((path) => any && isWithin(path, any));
  const holdsGit = inside.some(isGit);
  const isStuck =
    holdsGit && inside.every((path) => isGit(path) || (view.get(path) === DIR && holdsSomething(view, path)));

  if (kind === 'edit' && file) {
    const places = [...new Set([dice.below(3), dice.below(3)])].slice(0, byTool ? 1 : 2);
    const swaps = places.map((at) => ({ at, old: wordsOf(view.get(file))[at], word: dice.word() }));
    const after = swaps.reduce((entry, { at, word }) => withWord(entry, at, word), view.get(file));
    const request: Request = byTool
      ? ['patch_file', { path: file, old_text: swaps[0]?.old, new_text: swaps[0]?.word }]
      : shell(`sed -i '${swaps.map(({ old, word }) => `s/${old}/${word}/`).join(';')}' ${file}`);
    return { request, roots: [file], isEdit: true, draft: (turn) => draft.set(turn, file, after) };
  }
  if (kind === 'create' && free) {
    const entry = dice.file();
    return {
      request: replacing(free, entry, byTool),
      roots: [free],
      draft: (turn) => draft.set(turn, free, entry),
    };
  }
  if (kind === 'mkdir' && free)
    return { request: shell(`mkdir -p ${free}`), roots: [free], draft: (turn) => draft.set(turn, free, DIR) };
  if (!any || isStuck) return undefined;
  if (kind === 'remove') {
    const request: Request = byTool ? ['delete_file', { path: any }] : shell(`rm -r ${any}`);
    return { request, roots: [any], draft: (turn) => draft.move(turn, any) };
  }
  if (kind === 'move' && free && !isWithin(free, any)) {
    return {
      request: byTool
        ? ['rename_file', { path: any, new_path: free }]
        : shell(`${makeParent(free)}mv ${any} ${free}`),
      roots: [any, free],
      draft: (turn) => draft.move(turn, any, free, { namesDirectories: byTool }),
    };
  }
  if (kind !== 'swap' || holdsGit) return undefined;
  const [path, entry] = [view.get(any) === DIR ? any : `${any}/a`, dice.file()];
  return {
    request: shell(`rm -r ${any} && ${makeParent(path)}cat > ${path} <<'END'\n${textOf(entry)}END`),
    roots: [any, path],
    draft(turn) {
      draft.move(turn, any);
      if (path !== any) draft.set(turn, any, DIR);
      draft.set(turn, path, entry);
    },
  };
}
