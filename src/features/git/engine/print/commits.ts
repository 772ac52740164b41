import { gitError } from '@/features/git/engine/errors';
import { peel } from '@/features/git/engine/history';
import type { Repository } from '@/features/git/engine/repository';
import { isoDateOf, short, subjectOf, type Commit, type Person } from '@/features/git/engine/store/formats';
import { shortRef } from '@/features/git/engine/store/refs';
import type { Options } from '@/sandbox/shell/program';

export const PRETTY_OPTIONS = 'oneline format= pretty? date= abbrev-commit decorate? no-decorate';

const PRESETS = ['oneline', 'short', 'medium', 'full', 'fuller'];
const [MINUTE, HOUR, DAY] = [60, 3600, 86_400];

export interface Pretty {
  /** One of the presets, or a text with placeholders. */
  format: string;
  date: string;
  abbreviates: boolean;
  decorates: boolean;
  /** By commit, the refs that point at it. */
  labels: Map<string, string[]>;
  now: number;
}

function ago(seconds: number): string {
  const of = (count: number, unit: string): string => `${count} ${unit}${count === 1 ? '' : 's'}`;
  const days = Math.round(seconds / DAY);
  const months = Math.round((days * 12) / 365);
  if (seconds < 0) return 'in the future';
  if (seconds < 90) return `${of(seconds, 'second')} ago`;
  if (seconds < 89.5 * MINUTE) return `${of(Math.round(seconds / MINUTE), 'minute')} ago`;
  if (seconds < 35.5 * HOUR) return `${of(Math.round(seconds / HOUR), 'hour')} ago`;
  if (days < 14) return `${of(days, 'day')} ago`;
  if (days < 70) return `${of(Math.round(days / 7), 'week')} ago`;
  if (days < 365) return `${of(Math.round(days / 30), 'month')} ago`;
  if (days >= 1825) return `${of(Math.round(days / 365), 'year')} ago`;
  return `${of(Math.floor(months / 12), 'year')}${months % 12 ? `, ${of(months % 12, 'month')}` : ''} ago`;
}

export function formatDate(person: Person, mode: string, now: number): string {
  const { time, zone } = person;
  const iso = isoDateOf(person);
  const [weekday, day, month, year, clock] = new Date(`${iso.slice(0, 19)}Z`).toUTCString().split(/,? /);
  const dates: Record<string, string> = {
    default: `${weekday} ${month} ${Number(day)} ${clock} ${year} ${zone}`,
    short: iso.slice(0, 10),
    iso: `${iso.slice(0, 10)} ${clock} ${zone}`,
    'iso-strict': iso,
    rfc: `${weekday}, ${Number(day)} ${month} ${year} ${clock} ${zone}`,
    raw: `${time} ${zone}`,
    unix: String(time),
    relative: ago(Math.floor(now / 1000) - time),
  };
  const fields: Record<string, string | undefined> = {
    Y: year,
    m: iso.slice(5, 7),
    d: day,
    H: iso.slice(11, 13),
    M: iso.slice(14, 16),
    S: iso.slice(17, 19),
    F: dates.short,
    T: clock,
    b: month,
    a: weekday,
    z: zone,
  };
  const refuse = (): never => {
    throw gitError(`--date=${mode} is not supported here.`);
  };
  if (mode.startsWith('format:'))
    return mode.slice(7).replace(/%(.)/g, (_, key: string) => fields[key] ?? refuse());
  return dates[mode.replace(/8601|2822/, '')] ?? refuse();
}

async function labelsOf(repository: Repository): Promise<Map<string, string[]>> {
  const { refs } = repository;
  const [head, branch, labels] = [
    await refs.resolve('HEAD'),
    await refs.branch(),
    new Map<string, string[]>(),
  ];
  if (head) labels.set(head, [branch ? `HEAD -> ${branch}` : 'HEAD']);
  for (const { name, hash } of (await refs.listRefs()).toReversed()) {
    if (name === `refs/heads/${branch}` || !/^refs\/(heads|tags|remotes|stash)/.test(name)) continue;
    const oid = await peel(repository, hash);
    const label =
      name === 'refs/stash' ? name : `${name.startsWith('refs/tags/') ? 'tag: ' : ''}${shortRef(name)}`;
    labels.set(oid, [...(labels.get(oid) ?? []), label]);
  }
  return labels;
}

export const isPreset = (format: string): boolean => PRESETS.includes(format);

const DATES: Record<string, string> = {
  D: 'rfc',
  r: 'relative',
  t: 'unix',
  i: 'iso',
  I: 'iso-strict',
  s: 'short',
};

function expand(commit: Commit, template: string, { date, labels, now }: Pretty): string {
  const { oid, tree, parents, message } = commit;
  const refs = labels.get(oid)?.join(', ') ?? '';
  const values: Record<string, string> = {
    H: oid,
    h: short(oid),
    T: tree,
    t: short(tree),
    P: parents.join(' '),
    p: parents.map(short).join(' '),
    s: subjectOf(message),
    b: /\n\s*\n([^]*)/.exec(message)?.[1] ?? '',
    B: message,
    d: refs && ` (${refs})`,
    D: refs,
    n: '\n',
    '%': '%',
  };
  return template.replace(
    /%(C\([^)]*\)|C(?:red|green|blue|reset)|x[\da-f]{2}|[ac]?[^])/g,
    (whole, key: string) => {
      // As git's, when it prints to no terminal.
      if (/^C./.test(key)) return '';
      if (/^x../.test(key)) return String.fromCodePoint(parseInt(key.slice(1), 16));
      const person = commit[key[0] === 'a' ? 'author' : 'committer'];
      const field = key[1] ?? '';
      const mode = field === 'd' ? date : DATES[field];
      const value =
        { n: person.name, e: person.email }[field.toLowerCase()] ??
        (mode ? formatDate(person, mode, now) : values[key]);
      if (value === undefined) throw gitError(`The placeholder ${whole} is not supported here.`);
      return value;
    },
  );
}

/** Without its last line end. */
export function printCommit(commit: Commit, pretty: Pretty): string {
  const { format, abbreviates, decorates } = pretty;
  if (!isPreset(format)) return expand(commit, format.replace(/^t?format:/, ''), pretty);
  const name = `${abbreviates ? '%h' : '%H'}${decorates ? '%d' : ''}`;
  if (format === 'oneline') return expand(commit, `${name} %s`, pretty);
  const people = {
    medium: 'Author: %an <%ae>%nDate:   %ad',
    full: 'Author: %an <%ae>%nCommit: %cn <%ce>',
    fuller: 'Author:     %an <%ae>%nAuthorDate: %ad%nCommit:     %cn <%ce>%nCommitDate: %cd',
  }[format];
  const merge = commit.parents.length > 1 ? 'Merge: %p%n' : '';
  const text = format === 'short' ? subjectOf(commit.message) : commit.message.trimEnd();
  return (
    expand(commit, `commit ${name}%n${merge}${people ?? 'Author: %an <%ae>'}%n%n`, pretty) +
    text.replace(/^/gm, '    ')
  );
}

export async function prettyOf(repository: Repository, { has, get, last }: Options): Promise<Pretty> {
  const given = last('oneline', 'format', 'pretty') ?? 'pretty';
  const format =
    given === 'oneline'
      ? given
      : (get(given) ?? '') || (given === 'pretty' && !has('pretty') ? 'medium' : '');
  if (format && !isPreset(format) && !/%|^t?format:/.test(format))
    throw gitError(`--pretty=${format} is not supported here.`);
  const decorates =
    last('decorate', 'no-decorate') === 'decorate' && !['no', 'auto'].includes(get('decorate') ?? '');
  return {
    format,
    decorates,
    date: get('date') ?? 'default',
    abbreviates: has('oneline') || has('abbrev-commit'),
    labels: decorates || /%d/i.test(format) ? await labelsOf(repository) : new Map(),
    now: repository.context.now(),
  };
}

export function joinCommits(
  entries: [header: string, changes: string][],
  { format }: Pretty,
  { has }: Options,
): string {
  const isOpen = format.startsWith('format:');
  const isLong = isPreset(format) && format !== 'oneline';
  const gap = format === 'oneline' || !format ? '' : has('stat') && has('p') ? '---\n' : isOpen ? '' : '\n';
  return entries
    .map(
      ([header, changes]) =>
        (format && (changes || !isOpen) ? `${header}\n` : header) + (changes && gap + changes),
    )
    .join(isLong || isOpen ? '\n' : '');
}
