import { CONVERSION, conversionOf, formatNumber, padded } from '@/sandbox/shell/io/format';
import { charactersOf, compareText } from '@/sandbox/shell/io/text';
import { Matcher } from '@/sandbox/shell/patterns/matcher';

/** Text from the input, which compares as a number if it looks like one. */
export class Given {
  constructor(readonly text: string) {}
}

type Scalar = string | number | Given | undefined;
type Table = Map<string, Scalar>;
export type Value = Scalar | Table;

const NUMBER = /^[ \t\n]*[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?/i;
const WHOLE_NUMBER = new RegExp(`${NUMBER.source}[ \\t\\n\\r]*$`, 'i');
const TOKENS = new RegExp(`${CONVERSION.source}|[^%]+`, 'g');

/** The values, fields and functions of a running awk program. awk-compiler.ts writes the calls. */
export class Values {
  readonly globals: Record<string, Value> = Object.assign(Object.create(null) as object, {
    FS: ' ',
    OFS: ' ',
    ORS: '\n',
    RS: '\n',
    SUBSEP: '\x1C',
    CONVFMT: '%.6g',
    OFMT: '%.6g',
    NR: 0,
    FNR: 0,
    RSTART: 0,
    RLENGTH: -1,
  });
  private readonly matchers = new Map<string, Matcher>();
  private record: Scalar = '';
  private fields?: Scalar[];
  /** `FS` as it was when the record was read. */
  private separator: Value = ' ';
  private seed = 0;
  private state = 0;

  number(value: Value): number {
    return typeof value === 'number' ? value : Number(NUMBER.exec(this.text(value))?.[0] ?? 0);
  }

  text(value: Value, format = 'CONVFMT'): string {
    if (typeof value === 'string') return value;
    if (value instanceof Map) throw new Error('attempt to use an array in a scalar context');
    if (typeof value !== 'number') return value?.text ?? '';
    if (!Number.isInteger(value)) return this.sprintf(this.globals[format], value);
    return String(Math.abs(value) < 1e21 ? value : BigInt(value));
  }

  holds(value: Value): boolean {
    return this.isNumeric(value) ? this.number(value) !== 0 : this.text(value) !== '';
  }

  compare(a: Value, b: Value): number {
    if (!this.isNumeric(a) || !this.isNumeric(b)) return compareText(this.text(a), this.text(b));
    return this.number(a) === this.number(b) ? 0 : this.number(a) - this.number(b);
  }

  divisor(value: number): number {
    if (value === 0) throw new Error('division by zero attempted');
    return value;
  }

  misplaced(): never {
    throw new Error('syntax error: a list in parentheses cannot stand here');
  }

  matcher(pattern: string): Matcher {
    const matcher = this.matchers.get(pattern) ?? Matcher.posix(pattern, 'awk', 'd');
    this.matchers.set(pattern, matcher);
    return matcher;
  }

  item(table: Table, key: string): Scalar {
    if (!table.has(key)) table.set(key, undefined);
    return table.get(key);
  }

  setItem(table: Table, key: string, value: Scalar): Scalar {
    table.set(key, value);
    return value;
  }

  /** awk promises no order. Scripts count on numbers coming in theirs, as they do in gawk. */
  keys(table: Table): Given[] {
    const keys = [...table.keys()];
    if (keys.every((key) => /^\d+$/.test(key))) keys.sort((a, b) => Number(a) - Number(b));
    return keys.map((key) => new Given(key));
  }

  field(index: number): Scalar {
    if (index < 0) throw new Error(`attempt to access field ${index}`);
    if (index >= 1) return this.allFields()[Math.trunc(index) - 1] ?? '';
    return (this.record ??= new Given(
      Array.from(this.allFields(), (one) => this.text(one)).join(this.text(this.globals.OFS)),
    ));
  }

  setField(index: number, value: Scalar): Scalar {
    if (index < 1) [this.record, this.fields, this.separator] = [value ?? '', undefined, this.globals.FS];
    else {
      this.allFields()[Math.trunc(index) - 1] = value;
      this.setCount(this.count());
    }
    return value;
  }

  count(): number {
    return this.allFields().length;
  }

  setCount(count: Scalar): Scalar {
    this.allFields().length = this.number(count);
    this.record = undefined;
    this.field(0);
    return count;
  }

  line(...values: Value[]): string {
    return (
      values.map((value) => this.text(value, 'OFMT')).join(this.text(this.globals.OFS)) +
      this.text(this.globals.ORS)
    );
  }

  length(value: Value): number {
    return value instanceof Map ? value.size : charactersOf(this.text(value)).length;
  }

  substr(value: Value, from: Value, length: Value = Infinity): string {
    const start = Math.max(Math.trunc(this.number(from)), 1) - 1;
    return charactersOf(this.text(value))
      .slice(start, start + Math.max(Math.trunc(this.number(length)), 0))
      .join('');
  }

  index(value: Value, sought: Value): number {
    const at = this.text(value).indexOf(this.text(sought));
    return at < 0 ? 0 : this.length(this.text(value).slice(0, at)) + 1;
  }

  split(value: Value, table: Table, separator: Value | Matcher): number {
    const pieces = this.pieces(this.text(value), separator);
    table.clear();
    pieces.forEach((piece, at) => table.set(String(at + 1), new Given(piece)));
    return pieces.length;
  }

  match(value: Value, matcher: Matcher, groups?: Table): number {
    const text = this.text(value);
    const match = matcher.find(text);
    groups?.clear();
    match?.forEach((group: string | undefined, at) => {
      if (group === undefined) return;
      const subscript = at + this.text(this.globals.SUBSEP);
      groups
        ?.set(String(at), new Given(group))
        .set(`${subscript}start`, this.length(text.slice(0, match.indices?.[at]?.[0])) + 1)
        .set(`${subscript}length`, this.length(group));
    });
    this.globals.RLENGTH = match ? this.length(match[0]) : -1;
    return (this.globals.RSTART = match ? this.length(text.slice(0, match.index)) + 1 : 0);
  }

  substitute(
    matcher: Matcher,
    replacement: Value,
    target: Value,
    all: boolean,
    store: (text: string) => void,
  ): number {
    let made = 0;
    const text = matcher.replace(
      this.text(target),
      ([found], count) => {
        made = count;
        return this.text(replacement).replace(/\\\\\\&|\\\\(?=&)|\\&|&/g, (token) =>
          token === '&' ? found : token.slice(token.length / 2),
        );
      },
      all ? Infinity : 1,
    );
    if (made > 0) store(text);
    return made;
  }

  gensub(matcher: Matcher, replacement: Value, which: Value, target: Value): string {
    const only = /^g/i.test(this.text(which)) ? 0 : Math.max(this.number(which), 1);
    return matcher.replace(this.text(target), (match, count) =>
      only && count !== only
        ? null
        : this.text(replacement).replace(/&|\\([^])/g, (_, escaped: string = '0') =>
            /\d/.test(escaped) ? (match[Number(escaped)] ?? '') : escaped,
          ),
    );
  }

  sort(byKey: boolean, from: Table, to = from): number {
    const values = [...(byKey ? from.keys() : from.values())];
    values.sort((a, b) => Number(this.isNumeric(b)) - Number(this.isNumeric(a)) || this.compare(a, b));
    to.clear();
    values.forEach((value, at) => to.set(String(at + 1), value));
    return values.length;
  }

  sprintf(format: Value, ...values: Value[]): string {
    const next = (): Value => {
      if (values.length === 0) throw new Error('not enough arguments to satisfy format string');
      return values.shift();
    };
    return this.text(format).replace(TOKENS, (...match: string[]) => {
      const [token = '', , , , letter = ''] = match;
      if (token[0] !== '%' || !/[diouxXeEfFgGsc]/.test(letter)) return letter === '%' ? '%' : token;
      const conversion = conversionOf(match, () => this.number(next()));
      const value = next();
      if (letter !== 's' && letter !== 'c') return formatNumber(this.number(value), conversion);
      const text =
        letter === 'c' && this.isNumeric(value)
          ? String.fromCodePoint(Math.trunc(this.number(value)))
          : this.text(value);
      const characters = charactersOf(text).slice(0, letter === 'c' ? 1 : conversion.precision);
      return padded(characters.join(''), conversion, characters.length);
    });
  }

  tolower(value: Value): string {
    return this.text(value).toLowerCase();
  }

  toupper(value: Value): string {
    return this.text(value).replace(/[^ß]+/g, (run) => run.toUpperCase());
  }

  systime(): number {
    return Math.floor(Date.now() / 1000);
  }

  rand(): number {
    this.state = (Math.imul(this.state, 1_664_525) + 1_013_904_223) >>> 0;
    return this.state / 2 ** 32;
  }

  srand(seed: Value = this.systime()): number {
    const before = this.seed;
    this.seed = this.number(seed);
    this.state = Math.imul(this.seed, 0x9e3779b1);
    return before;
  }

  private isNumeric(value: Value): boolean {
    return value instanceof Given ? WHOLE_NUMBER.test(value.text) : typeof value !== 'string';
  }

  private allFields(): Scalar[] {
    if (this.fields) return this.fields;
    const text = this.text(this.record);
    const lines = this.text(this.globals.RS) === '' ? text.split('\n') : [text];
    return (this.fields = lines
      .flatMap((line) => this.pieces(line, this.separator))
      .map((piece) => new Given(piece)));
  }

  private pieces(text: string, separator: Value | Matcher): string[] {
    const plain = separator instanceof Matcher ? undefined : this.text(separator);
    if (text === '' || plain === ' ') return text.match(/[^ \t\n]+/g) ?? [];
    if (plain !== undefined && plain.length < 2) return plain ? text.split(plain) : charactersOf(text);
    const pieces: string[] = [];
    let start = 0;
    for (const { 0: found, index } of (separator instanceof Matcher
      ? separator
      : this.matcher(plain ?? '')
    ).findAll(text))
      if (found) start = (pieces.push(text.slice(start, index)), index + found.length);
    return [...pieces, text.slice(start)];
  }
}
