import picomatch from 'picomatch';
import { linesOf } from '@/base/text';
import { once } from '@/features/git/engine/store/git-files';

/** By attribute: true if it is set, false if it is unset, or its value. */
export type Attributes = Map<string, string | boolean | undefined>;

interface Rule {
  pattern: string;
  states: string[];
  matches: (name: string) => boolean;
}

const MACRO = '[attr]';
const GLOB = { dot: true, nobrace: true, noext: true, nonegate: true };

function rulesOf(text: string | null, nocase: boolean): Rule[] {
  return linesOf(text ?? '').flatMap((line) => {
    const [, quoted, bare, rest = ''] = /^\s*(?:"([^"]+)"|([^#\s]\S*))(.*)/.exec(line) ?? [];
    const pattern = quoted ?? bare;
    if (!pattern) return [];
    const glob = pattern.includes('/') ? pattern.replace(/^\/(?=.)/, '') : `**/${pattern}`;
    const matches = pattern.startsWith(MACRO) ? () => false : picomatch(glob, { ...GLOB, nocase });
    return [{ pattern, states: rest.match(/\S+/g) ?? [], matches }];
  });
}

/**
 * The attributes of files, as in gitattributes(5). `readIn` gives the `.gitattributes` of a directory, which is
 * empty or ends in a slash, and `own` is `.git/info/attributes`.
 */
export function attributesFrom(
  readIn: (directory: string) => Promise<string | null>,
  own: () => Promise<string | null>,
  ignoresCase: boolean,
): (name: string) => Promise<Attributes> {
  const rulesIn = once(async (directory) =>
    rulesOf(await (directory === '/' ? own() : readIn(directory)), ignoresCase),
  );
  return async (name) => {
    const macros = new Map([['binary', ['-diff', '-merge', '-text']]]);
    for (const { pattern, states } of [...(await rulesIn('')), ...(await rulesIn('/'))])
      if (pattern.startsWith(MACRO)) macros.set(pattern.slice(MACRO.length), states);

    const attributes: Attributes = new Map();
    function set(state: string, within: string[]): void {
      const [, sign, key = '', value] = /^([-!])?([^=]*)(?:=(.*))?/.exec(state) ?? [];
      attributes.set(key, sign === '!' ? undefined : (value ?? !sign));
      if (attributes.get(key) === true && !within.includes(key))
        for (const inner of macros.get(key) ?? []) set(inner, [...within, key]);
    }
    const above = [...name.matchAll(/\//g)].map(({ index }) => name.slice(0, index + 1));
    for (const directory of ['', ...above, '/']) {
      const below = directory === '/' ? name : name.slice(directory.length);
      for (const { matches, states } of await rulesIn(directory))
        if (matches(below)) for (const state of states) set(state, []);
    }
    return attributes;
  };
}
