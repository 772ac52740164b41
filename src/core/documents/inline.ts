/** Keeps text from being taken for Markdown or HTML, and leaves snake_case and 2 * 3 alone. */
export function escapeText(text: string): string {
  return text.replace(
    /[`]|\\(?=[\p{P}\p{S}]|$)|<(?=[a-z/!])|\*(?=\S)|(?<![\p{L}\p{N}])_|\](?=\()|~(?=~)/giu,
    '\\$&',
  );
}

/** Keeps a line such as "# of seats" from becoming a heading, a quote or a rule. */
export function escapeLineStarts(markdown: string): string {
  return markdown.replace(/^( {0,3})(#{1,6}(?=\s|$)|>|[-=]+ *$)/gm, '$1\\$2');
}

/** What stands in the text for something that is no running text, such as `(Image: A pear)`. */
export function marker(what: string, markdown = ''): string {
  const detail = markdown.replace(/\s*\n\s*/g, ' ').trim();
  return detail ? `(${what}: ${detail})` : `(${what})`;
}

export function byAuthor(what: string, author: string | undefined): string {
  return author?.trim() ? `${what} by ${escapeText(author.trim())}` : what;
}

export type Script = 'super' | 'sub';

const PLAIN = '0123456789+-−=()';
const SCRIPTS = { super: '⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾', sub: '₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎' };

/** Raised or lowered text, which must not join its neighbours: 10⁶, H₂O, or `x^(n+1)` where Unicode has no such form. */
export function scripted(text: string, script: Script): string {
  return text.replace(/\S(?:[^]*\S)?/, (core) => {
    if (/^[®™©°†‡*\\]+$/.test(core)) return core;
    const characters = Array.from(core, (character) => SCRIPTS[script][PLAIN.indexOf(character)]);
    return characters.every(Boolean) ? characters.join('') : `${script === 'super' ? '^' : '_'}(${core})`;
  });
}

/** A stretch of text with one look. */
export interface Run {
  text: string;
  /** Whether `text` is Markdown already. */
  isMarkdown?: boolean;
  bold?: boolean;
  italic?: boolean;
  struck?: boolean;
  script?: Script;
  link?: string;
  /** The marker that it stands in, such as "Deleted by Ann". */
  within?: string;
}

export const markdownRun = (text: string): Run => ({ text, isMarkdown: true });

export function link(markdown: string, url: string): string {
  return markdown === escapeText(url) ? url : `[${markdown}](${url.replace(/[\s()]/g, escape)})`;
}

/** From the outside in. */
const LOOKS: [keyof Run, (markdown: string, run: Run) => string][] = [
  ['within', (markdown, { within = '' }) => marker(within, markdown)],
  ['link', (markdown, run) => link(markdown, run.link ?? '')],
  ['struck', (markdown) => `~~${markdown}~~`],
  ['bold', (markdown) => `**${markdown}**`],
  ['italic', (markdown) => `*${markdown}*`],
  ['script', (markdown, { script = 'super' }) => scripted(markdown, script)],
];

export function groupsOf<Item>(items: Item[], keyOf: (item: Item) => unknown): [Item, ...Item[]][] {
  const groups: [Item, ...Item[]][] = [];
  for (const item of items) {
    const last = groups.at(-1);
    if (last && keyOf(last[0]) === keyOf(item)) last.push(item);
    else groups.push([item]);
  }
  return groups;
}

/** Editors cut text into runs at will, so neighbours with the same look are joined first. */
export function runsToMarkdown(runs: Run[], depth = 0): string {
  const [key = 'isMarkdown', wrap] = LOOKS[depth] ?? [];
  const filled = runs.filter(({ text }) => text);
  return groupsOf(filled, (run) => run[key] || false)
    .map((group) => {
      if (!wrap) {
        const text = group.map((run) => run.text).join('');
        return group[0].isMarkdown ? text : escapeText(text);
      }
      const inner = runsToMarkdown(group, depth + 1);
      // Emphasis cannot start or end with a space.
      return group[0][key] ? inner.replace(/\S(?:[^]*\S)?/, (core) => wrap(core, group[0])) : inner;
    })
    .join('');
}
