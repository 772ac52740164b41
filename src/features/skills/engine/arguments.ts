import type { Manifest } from './format';

/** Splits at spaces, and keeps what is in quotes together. An apostrophe inside a word is no quote. */
function wordsOf(typed: string): string[] {
  return [...typed.matchAll(/"([^"]*)"|'([^']*)'|“([^”]*)”|\S+/g)].map(
    ([word, ...quoted]) => quoted.find((one) => one !== undefined) ?? word,
  );
}

const PLACEHOLDER =
  /\\?\$(?:ARGUMENTS\[(\d+)\]|(ARGUMENTS\b|@)|(\d+)(?![\w]|[.,]\d)|\{(\d+):-([^}]*)\}|\{@:(\d+)(?::(\d+))?\}|([A-Za-z_][\w-]*))/g;

/**
 * Puts what the user typed after a command into its text, in one pass, so that a `$1` which they typed stays. Claude
 * Code counts from `$0`, and both pi and earlier Claude Code from `$1`, so a text counts from 0 only if it has a `$0`.
 */
export function fillArguments({ body, argumentNames }: Manifest, typed: string): string {
  const words = wordsOf(typed);
  const first = /(?<!\\)\$0(?![\w]|[.,]\d)/.test(body) ? 0 : 1;
  return body.replace(PLACEHOLDER, (whole: string, ...parts: (string | undefined)[]) => {
    const [index, all, position, optional, fallback, from, count, name] = parts;
    if (name !== undefined && !argumentNames.includes(name)) return whole;
    if (whole.startsWith('\\')) return whole.slice(1);
    if (all) return typed;
    if (name) return words[argumentNames.indexOf(name)] ?? '';
    if (optional) return words[Number(optional) - first] ?? fallback ?? '';
    if (from)
      return words
        .slice(Math.max(0, Number(from) - 1))
        .slice(0, count ? Number(count) : undefined)
        .join(' ');
    // One that has no argument stays, since it may as well be a price or a part of a script.
    return words[index ? Number(index) : Number(position) - first] ?? whole;
  });
}
