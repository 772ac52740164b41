import { gitError } from '@/features/git/engine/errors';
import { contentOf, type Side } from '@/features/git/engine/history';
import { patchOf, type Change } from '@/features/git/engine/print/differences';
import { covered } from '@/features/git/engine/print/scratch';
import { parseWhen, type Repository } from '@/features/git/engine/repository';
import type { Commit } from '@/features/git/engine/store/formats';
import { decode } from '@/features/git/engine/store/git-files';
import { literal, translate } from '@/sandbox/shell/patterns/regex';
import type { Options } from '@/sandbox/shell/program';

export const FILTER_OPTIONS = `author= committer= grep= all-match invert-grep i|regexp-ignore-case E|extended-regexp F|fixed-strings
  P|perl-regexp since|after= until|before= merges no-merges S= G=`;

const UNITS = { second: 1, minute: 60, hour: 3600, day: 86_400, week: 604_800 };

function expressionOf(pattern: string, { has }: Options, isExtended = has('E')): RegExp {
  const source = has('F')
    ? literal(pattern)
    : translate(pattern, has('P') ? 'perl' : isExtended ? 'extended' : 'basic');
  // It runs in the agent's own worker, where nothing could end it.
  if (/(?<!\\)[*+}]\)+[*+{]/.test(source))
    throw gitError(`${pattern} repeats a repetition, which can take for ever.`);
  return new RegExp(source, has('i') ? 'imu' : 'mu');
}

/** In seconds. As in git, a day without a time has the time that it is now. */
function timeOf(text: string, now: number): number {
  const date = new Date(now);
  const words = text
    .toLowerCase()
    .replace(/^yesterday$/, '1 day')
    .replace(/^last\b/, '1');
  const [, count, unit = ''] =
    /^(\d+)[ .]?(second|minute|hour|day|week|month|year)s?(?:[ .]ago)?$/.exec(words) ?? [];
  const [, year, month, day] = /^(\d{4})-(\d\d)-(\d\d)$/.exec(words) ?? [];
  if (unit in UNITS) return now / 1000 - Number(count) * UNITS[unit as keyof typeof UNITS];
  if (count) return date.setMonth(date.getMonth() - Number(count) * (unit === 'year' ? 12 : 1)) / 1000;
  if (year) return date.setFullYear(Number(year), Number(month) - 1, Number(day)) / 1000;
  if (words === 'midnight') return date.setHours(0, 0, 0, 0) / 1000;
  if (words === 'now' || words === 'today') return now / 1000;
  if (!/\d{4}/.test(text)) throw gitError(`invalid date format: ${text}`);
  return parseWhen(text).time;
}

export function sinceOf({ context }: Repository, { get }: Options): number {
  return get('since') === undefined ? -Infinity : timeOf(get('since') ?? '', context.now());
}

export function commitFilter(repository: Repository, options: Options): (commit: Commit) => boolean {
  const { all, has, get } = options;
  const [authors = [], committers = [], texts = []] = ['author', 'committer', 'grep'].map((name) =>
    all(name).map((pattern) => expressionOf(pattern, options)),
  );
  const since = sinceOf(repository, options);
  const until = has('until') ? timeOf(get('until') ?? '', repository.context.now()) : Infinity;
  const isBy = (wanted: RegExp[], { name, email }: Commit['author']): boolean =>
    wanted.length === 0 || wanted.some((one) => one.test(`${name} <${email}>`));
  return ({ author, committer, message, parents }) =>
    isBy(authors, author) &&
    isBy(committers, committer) &&
    (texts.length === 0 ||
      texts[has('all-match') ? 'every' : 'some']((one) => one.test(message)) !== has('invert-grep')) &&
    committer.time >= since &&
    committer.time <= until &&
    !has(parents.length > 1 ? 'no-merges' : 'merges');
}

/** The changes that `-S` or `-G` picks. Both see secrets covered, or they would be a way to guess one. */
export async function pickaxe(
  repository: Repository,
  changes: Change[],
  options: Options,
): Promise<Change[]> {
  const [text, pattern] = [options.get('S'), options.get('G')];
  const counted = text && new RegExp(literal(text), options.has('i') ? 'giu' : 'gu');
  async function differs(
    { before, after }: Change,
    shown: (bytes: Uint8Array) => Promise<Uint8Array>,
  ): Promise<boolean> {
    const count = async (side?: Side): Promise<number> =>
      (side && counted && decode(await shown(await contentOf(repository, side))).match(counted)?.length) || 0;
    return (await count(before)) !== (await count(after));
  }
  const picked: Change[] = [];
  for (const change of changes) {
    // Covering takes far longer than counting, so it is done only for what would be picked.
    if (
      text &&
      !(
        (await differs(change, async (bytes) => bytes)) &&
        (await differs(change, (bytes) => covered(repository, bytes)))
      )
    )
      continue;
    if (pattern) {
      const [, ...hunks] = (await patchOf(repository, [change], 0)).split(/^@@.*\n/m);
      if (!expressionOf(pattern, options, true).test(hunks.join('').replace(/^./gm, ''))) continue;
    }
    picked.push(change);
  }
  return picked;
}
