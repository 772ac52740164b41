import { translate, type Dialect } from './regex';

/** How far past the end of a match a longer one is looked for. */
const REACH = 4096;

/** A compiled expression. POSIX takes the longest of the alternatives that match, where JavaScript takes the first. */
export class Matcher {
  private readonly expression: RegExp;
  private readonly longer?: Map<number, RegExp>;

  constructor(
    readonly source: string,
    readonly flags = '',
    longest = false,
  ) {
    try {
      this.expression = new RegExp(source, `gsu${flags}`);
    } catch (error) {
      throw new Error(
        `the expression is wrong, or not supported here: ${(error as Error).message.split(': ').at(-1)}`,
        { cause: error },
      );
    }
    if (longest && /(?<!\\)\|/.test(source)) this.longer = new Map();
  }

  static posix(pattern: string, dialect: Dialect, flags = ''): Matcher {
    return new Matcher(translate(pattern, dialect), flags, pattern.includes('|'));
  }

  test(text: string): boolean {
    this.expression.lastIndex = 0;
    return this.expression.test(text);
  }

  find(text: string, from = 0): RegExpExecArray | null {
    this.expression.lastIndex = from;
    let match = this.expression.exec(text);
    while (match && this.longer) {
      const end = match.index + match[0].length;
      const window = text.slice(0, end + REACH);
      const left = Array.from(window.slice(end)).length;
      if (left === 0) break;
      const further =
        this.longer.get(left) ?? new RegExp(`(?:${this.source})(?![^]{${left}})`, `ysu${this.flags}`);
      this.longer.set(left, further);
      further.lastIndex = match.index;
      const next = further.exec(window);
      if (!next || (window.length < text.length && further.lastIndex === window.length)) break;
      match = next;
    }
    return match;
  }

  /** As sed and awk count them: an empty match right after another is none. */
  *findAll(text: string): Generator<RegExpExecArray> {
    for (let from = 0, last = -1, match; from <= text.length && (match = this.find(text, from));) {
      const end = match.index + match[0].length;
      if (end !== last) yield match;
      last = end;
      from = match[0] ? end : end + ((text.codePointAt(end) ?? 0) > 0xffff ? 2 : 1);
    }
  }

  /** `replacement` gets each match and its number from 1. Where it returns null, the match stays. */
  replace(
    text: string,
    replacement: (match: RegExpExecArray, count: number) => string | null,
    limit = Infinity,
  ): string {
    let [result, done, count] = ['', 0, 0];
    for (const match of this.findAll(text)) {
      result += text.slice(done, match.index) + (replacement(match, ++count) ?? match[0]);
      done = match.index + match[0].length;
      if (count >= limit) break;
    }
    return result + text.slice(done);
  }
}
