import { statOf } from '@/sandbox/shell/io/files';
import { parseOptions, unsupported, type Program } from '@/sandbox/shell/program';

const DAY_MS = 86_400_000;
const SPANS: Record<string, number> = {
  sec: 1000,
  second: 1000,
  min: 60_000,
  minute: 60_000,
  hour: 3_600_000,
  day: DAY_MS,
  week: 7 * DAY_MS,
};
const SHORTHANDS: Record<string, string> = {
  F: '%Y-%m-%d',
  T: '%H:%M:%S',
  R: '%H:%M',
  D: '%m/%d/%y',
  r: '%I:%M:%S %p',
  c: '%a %b %e %H:%M:%S %Y',
  x: '%m/%d/%y',
  X: '%H:%M:%S',
};

function zonePart(time: number, zone: string | undefined, timeZoneName: 'short' | 'longOffset'): string {
  const parts = new Intl.DateTimeFormat('en-US', {
    timeZone: zone?.replace(/^UTC0$/, 'UTC') || undefined,
    timeZoneName,
  }).formatToParts(time);
  return parts.find(({ type }) => type === 'timeZoneName')?.value ?? '';
}

/** Such as `+08:00`. */
const offsetAt = (time: number, zone?: string): string =>
  zonePart(time, zone, 'longOffset').slice(3, 9) || '+00:00';
const shiftAt = (time: number, zone?: string): number =>
  -Date.parse(`1970-01-01T00:00:00${offsetAt(time, zone)}`);

/** As `strftime`. Without a zone, in the browser's. */
export function formatDate(format: string, time: number, zone?: string): string {
  const wall = new Date(time + shiftAt(time, zone));
  const named = (options: Intl.DateTimeFormatOptions): string =>
    wall.toLocaleString('en-US', { ...options, timeZone: 'UTC' });
  const [year, hour, weekday] = [wall.getUTCFullYear(), wall.getUTCHours(), wall.getUTCDay()];
  const dayOfYear = (date: Date): number =>
    Math.floor((date.getTime() - Date.UTC(date.getUTCFullYear(), 0, 1)) / DAY_MS);
  const thursday = new Date(wall.getTime() + (4 - (weekday || 7)) * DAY_MS);
  const numbers: Record<string, [value: number, width: number, fill?: string]> = {
    Y: [year, 4],
    y: [year % 100, 2],
    m: [wall.getUTCMonth() + 1, 2],
    d: [wall.getUTCDate(), 2],
    e: [wall.getUTCDate(), 2, ' '],
    H: [hour, 2],
    k: [hour, 2, ' '],
    I: [hour % 12 || 12, 2],
    l: [hour % 12 || 12, 2, ' '],
    M: [wall.getUTCMinutes(), 2],
    S: [wall.getUTCSeconds(), 2],
    s: [Math.floor(time / 1000), 1],
    j: [dayOfYear(wall) + 1, 3],
    u: [weekday || 7, 1],
    w: [weekday, 1],
    V: [Math.floor(dayOfYear(thursday) / 7) + 1, 2],
    G: [thursday.getUTCFullYear(), 4],
  };
  const texts: Record<string, () => string> = {
    a: () => named({ weekday: 'short' }),
    A: () => named({ weekday: 'long' }),
    b: () => named({ month: 'short' }),
    h: () => named({ month: 'short' }),
    B: () => named({ month: 'long' }),
    p: () => (hour < 12 ? 'AM' : 'PM'),
    Z: () => zonePart(time, zone, 'short'),
    z: () => offsetAt(time, zone).replace(':', ''),
    ':z': () => offsetAt(time, zone),
    n: () => '\n',
    t: () => '\t',
    '%': () => '%',
  };
  return format.replace(/%([-_0]?)(\d*N|:z|.)/g, (whole, flag: string, letter: string) => {
    const [value, width = 0, fill = '0'] = numbers[letter] ?? [];
    if (value !== undefined)
      return String(value).padStart(flag === '-' ? 0 : width, { _: ' ', 0: '0' }[flag] ?? fill);
    if (letter.endsWith('N'))
      return String(wall.getUTCMilliseconds() * 1e6)
        .padStart(9, '0')
        .slice(0, parseInt(letter) || 9);
    const text = SHORTHANDS[letter] ? formatDate(SHORTHANDS[letter], time, zone) : texts[letter]?.();
    if (text === undefined) throw unsupported(whole);
    return text;
  });
}

/** `@seconds`, or an ISO date, either of them optional, and then spans such as `+3 days` or `2 hours ago`. */
export function parseDate(text: string, zone?: string): number {
  if (/^@-?\d+(\.\d+)?$/.test(text)) return Number(text.slice(1)) * 1000;
  const [start = '', day, clock = '00:00', offset] =
    /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?)(?: ?(Z|UTC|[-+]\d\d:?\d\d))?)?/.exec(
      text.trim(),
    ) ?? [];
  const shift = offset
    ? -Date.parse(`1970-01-01T00:00${offset.replace('UTC', 'Z').replace(/(?<=\d\d):?(?=\d\d)/, ':')}`)
    : undefined;
  const wall = new Date(day ? `${day}T${clock}Z` : Date.now() + shiftAt(Date.now(), zone));
  if (Number.isNaN(wall.getTime()) || !wall.toISOString().startsWith(day ?? ''))
    throw new Error(`invalid date '${text}'`);
  const spans = text
    .trim()
    .slice(start.length)
    .toLowerCase()
    .replace('yesterday', '-1 day')
    .replace('tomorrow', '1 day')
    .replace('last', '-1')
    .replace('next', '1');
  const rest = spans.replace(
    /([-+]?) ?(\d*) ?(second|sec|minute|min|hour|day|week|month|year)s?( ago)?|now|today/g,
    (_, sign?: string, digits?: string, unit: string = '', ago?: string) => {
      const count = Number(`${sign}${digits || 1}`) * (ago ? -1 : 1);
      if (unit === 'month' || unit === 'year')
        wall.setUTCMonth(wall.getUTCMonth() + count * (unit === 'year' ? 12 : 1));
      else if (unit) wall.setTime(wall.getTime() + count * (SPANS[unit] ?? 0));
      return '';
    },
  );
  if (rest.trim())
    throw new Error(
      `the date '${text}' is not supported here. Write it as 2024-01-31 12:00, @seconds or 2 days ago.`,
    );
  return wall.getTime() - (shift ?? shiftAt(wall.getTime() - shiftAt(wall.getTime(), zone), zone));
}

export const date: Program = async (process) => {
  const { operands, has, get } = parseOptions(
    process.args,
    'u|utc|universal d|date= r|reference= I|iso-8601? R|rfc-email',
  );
  const zone = has('u') ? 'UTC' : process.env.TZ;
  if (operands.length > 1 || !(operands[0] ?? '+').startsWith('+')) throw unsupported('Setting the date');
  const time = has('r')
    ? (await statOf(process, get('r') ?? '')).modifiedAt
    : has('d')
      ? parseDate(get('d') ?? '', zone)
      : Date.now();
  const iso = { '': '%F', d: '%F', h: '%FT%H%:z', m: '%FT%R%:z', s: '%FT%T%:z', n: '%FT%T,%N%:z' }[
    get('I')?.charAt(0) ?? '-'
  ];
  const format = operands[0]?.slice(1) ?? iso ?? (has('R') ? '%a, %d %b %Y %T %z' : '%a %b %e %T %Z %Y');
  process.stdout(`${formatDate(format, time, zone)}\n`);
  return 0;
};
