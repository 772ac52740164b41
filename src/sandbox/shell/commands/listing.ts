import type { Entry } from '@/sandbox/kernel/calls';
import { isExecutable, pathOf, statOf } from '@/sandbox/shell/io/files';
import { humanSize, unescaped } from '@/sandbox/shell/io/format';
import { compareText } from '@/sandbox/shell/io/text';
import { globTest } from '@/sandbox/shell/patterns/glob';
import { forEach, parseOptions, unsupported, type Program } from '@/sandbox/shell/program';
import { formatDate } from './date';
import { assertNoColor } from './search';
import { compareVersions } from './sort';
import { below, entriesOf, entryOf, isDirectory, lastName, linkText } from './walk';

const HALF_A_YEAR_MS = 182.5 * 86_400_000;
const BLOCK = 4096;

type Listed = Entry & { shown: string; size: number; modifiedAt: number };

export const ls: Program = async (process) => {
  const options = parseOptions(
    process.args,
    'a|all A|almost-all l 1 d|directory R|recursive r|reverse t S v X h|human-readable F|classify p L|dereference I|ignore= color? group-directories-first',
  );
  const { has, operands } = options;
  assertNoColor(options);
  const order = options.last('t', 'S', 'v', 'X');
  const ignored = options.all('I').map((glob) => globTest(glob));
  let printed = false;

  async function described(entry: Entry, shown: string): Promise<Listed> {
    const stat =
      has('l') || has('t') || has('S') ? await process.kernel.stat(pathOf(process, entry.name)) : null;
    return {
      ...entry,
      ...(has('L') && { link: undefined }),
      shown,
      size: stat?.size ?? 0,
      modifiedAt: stat?.modifiedAt ?? 0,
    };
  }

  function sorted(entries: Listed[]): Listed[] {
    const ending = ({ shown }: Listed): string => /\.[^.]*$/.exec(shown)?.[0] ?? '';
    const first = (a: Listed, b: Listed): number =>
      order === 't'
        ? b.modifiedAt - a.modifiedAt
        : order === 'S'
          ? b.size - a.size
          : order === 'v'
            ? compareVersions(a.shown, b.shown)
            : order === 'X'
              ? compareText(ending(a), ending(b))
              : 0;
    const group = ({ kind }: Listed): number => Number(has('group-directories-first') && kind === 'file');
    return entries.toSorted(
      (a, b) => group(a) - group(b) || (first(a, b) || compareText(a.shown, b.shown)) * (has('r') ? -1 : 1),
    );
  }

  async function print(entries: Listed[]): Promise<void> {
    const sizes = entries.map(({ size }) => (has('h') ? humanSize(size) : String(size)));
    const width = sizes.reduce((widest, { length }) => Math.max(widest, length), 0);
    for (const [at, entry] of entries.entries()) {
      const { name, link, kind, modifiedAt } = entry;
      let text = entry.shown;
      if (link) text += has('l') ? ` -> ${await linkText(process, entry)}` : has('F') ? '@' : '';
      else if (kind === 'directory') text += has('F') || has('p') ? '/' : '';
      else if (has('F') && (await isExecutable(process.kernel, pathOf(process, name)).catch(() => false)))
        text += '*';
      if (has('l')) {
        const time = formatDate(
          Date.now() - modifiedAt < HALF_A_YEAR_MS ? '%b %e %H:%M' : '%b %e  %Y',
          modifiedAt,
          process.env.TZ,
        );
        // The browser shows neither permissions nor owners. GNU ls too has question marks for what it cannot know.
        text = `${link ? 'l' : kind === 'file' ? '-' : 'd'}????????? ? ? ? ${sizes[at]?.padStart(width)} ${time} ${text}`;
      }
      process.stdout(`${text}\n`);
      printed = true;
    }
  }

  async function list(directory: string): Promise<void> {
    const dots =
      options.last('a', 'A') === 'a'
        ? ['.', '..'].map((name): Entry => ({ name: below(directory, name), kind: 'directory' }))
        : [];
    const visible = (await entriesOf(process, directory)).filter(
      ({ name }) =>
        (has('a') || has('A') || !lastName(name).startsWith('.')) &&
        !ignored.some((matches) => matches(lastName(name))),
    );
    const entries = sorted(
      await Promise.all([...dots, ...visible].map((entry) => described(entry, lastName(entry.name)))),
    );
    if (operands.length > 1 || has('R')) process.stdout(`${printed ? '\n' : ''}${directory}:\n`);
    printed = true;
    const total = entries.reduce(
      (sum, { size, link }) => sum + (link ? 0 : Math.ceil(size / BLOCK) * BLOCK),
      0,
    );
    if (has('l')) process.stdout(`total ${has('h') ? humanSize(total) : total / 1024}\n`);
    await print(entries);
    await process.drain();
    for (const entry of has('R') ? entries : [])
      if (isDirectory(entry) && !/^\.\.?$/.test(entry.shown)) await list(entry.name);
  }

  const named: Listed[] = [];
  const code = await forEach(
    process,
    operands.length > 0 ? operands : ['.'],
    async (name) => named.push(await described(await entryOf(process, name), name)),
    (name) => `cannot access '${name}'`,
  );
  const isOpened = ({ kind, link }: Listed): boolean =>
    kind === 'directory' && !has('d') && !(link && (has('l') || has('F')));
  await print(sorted(named.filter((entry) => !isOpened(entry))));
  for (const { name } of sorted(named.filter(isOpened))) await list(name);
  return code * 2;
};

export const tree: Program = async (process) => {
  const options = parseOptions(process.args, 'a d f L= I= dirsfirst noreport');
  const ignored = options
    .all('I')
    .flatMap((globs) => globs.split('|'))
    .map((glob) => globTest(glob));
  const counts = { directory: 0, file: 0 };
  async function draw(directory: string, indent: string, depth: number): Promise<void> {
    const entries = (await entriesOf(process, directory)).filter(
      ({ name, kind }) =>
        (options.has('a') || !lastName(name).startsWith('.')) &&
        (kind === 'directory' || !options.has('d')) &&
        !ignored.some((matches) => matches(lastName(name))),
    );
    if (options.has('dirsfirst')) entries.sort((a, b) => compareText(a.kind, b.kind));
    if (depth === 1 && entries.length > 0) counts.directory++;
    for (const entry of entries) {
      const isLast = entry === entries.at(-1);
      counts[entry.kind]++;
      process.stdout(
        `${indent}${isLast ? '└' : '├'}── ${options.has('f') ? entry.name : lastName(entry.name)}${entry.link ? ` -> ${await linkText(process, entry)}` : ''}\n`,
      );
      if (isDirectory(entry) && depth < (options.count('L') ?? Infinity))
        await draw(entry.name, indent + (isLast ? '    ' : '│\u00A0\u00A0 '), depth + 1);
    }
  }
  const code = await forEach(
    process,
    options.operands.length > 0 ? options.operands : ['.'],
    async (name) => {
      await statOf(process, name);
      process.stdout(`${name}\n`);
      await draw(name, '', 1);
    },
  );
  const files = options.has('d') ? '' : `, ${counts.file} file${counts.file === 1 ? '' : 's'}`;
  if (!options.has('noreport'))
    process.stdout(`\n${counts.directory} director${counts.directory === 1 ? 'y' : 'ies'}${files}\n`);
  return code * 2;
};

/** Counts as a disk with blocks of 4 KB would. */
export const du: Program = async (process) => {
  const options = parseOptions(
    process.args,
    's|summarize a|all h|human-readable k m b|bytes c|total d|max-depth= exclude=',
  );
  const { has } = options;
  const deepest = has('s') ? 0 : (options.count('d') ?? Infinity);
  const excluded = options.all('exclude').map((glob) => globTest(glob));
  const line = (size: number, name: string): string =>
    `${has('h') ? humanSize(size) : Math.ceil(size / (has('b') ? 1 : has('m') ? 1024 ** 2 : 1024))}\t${name}\n`;
  async function measure(entry: Entry, depth: number): Promise<{ size: number; text: string }> {
    if (excluded.some((matches) => matches(lastName(entry.name)) || matches(entry.name)))
      return { size: 0, text: '' };
    const own = entry.link ? 0 : (await statOf(process, entry.name)).size;
    const parts = await Promise.all(
      (isDirectory(entry) ? await entriesOf(process, entry.name) : []).map((child) =>
        measure(child, depth + 1),
      ),
    );
    const size = parts.reduce(
      (sum, part) => sum + part.size,
      has('b') ? own : Math.ceil(own / BLOCK) * BLOCK,
    );
    const isShown = depth <= deepest && (depth === 0 || has('a') || isDirectory(entry));
    return { size, text: parts.map(({ text }) => text).join('') + (isShown ? line(size, entry.name) : '') };
  }
  let total = 0;
  const code = await forEach(
    process,
    options.operands.length > 0 ? options.operands : ['.'],
    async (name) => {
      const { size, text } = await measure(await entryOf(process, name), 0);
      total += size;
      process.stdout(text);
    },
    (name) => `cannot access '${name}'`,
  );
  if (has('c')) process.stdout(line(total, 'total'));
  return code;
};

export const stat: Program = (process) => {
  const { operands, get, has } = parseOptions(process.args, 'c|format= printf= L|dereference');
  const format = has('printf')
    ? unescaped(get('printf') ?? '')
    : `${get('c') ?? '  File: %n\n  Size: %s\t%F\nModify: %y'}\n`;
  if (operands.length === 0) throw new Error('missing operand');
  return forEach(
    process,
    operands,
    async (name) => {
      const [entry, { size, kind, modifiedAt }] = await Promise.all([
        entryOf(process, name),
        statOf(process, name),
      ]);
      const link = entry.link && !has('L') ? await linkText(process, entry) : undefined;
      const fields: Record<string, string | number> = {
        '%': '%',
        n: name,
        s: link?.length ?? size,
        Y: Math.floor(modifiedAt / 1000),
        y: formatDate('%F %T.%N %z', modifiedAt, process.env.TZ),
        F: link
          ? 'symbolic link'
          : kind === 'directory'
            ? kind
            : size
              ? 'regular file'
              : 'regular empty file',
      };
      process.stdout(
        format.replace(/%(.)/g, (whole, letter: string) => {
          if (fields[letter] === undefined) throw unsupported(whole);
          return String(fields[letter]);
        }),
      );
    },
    (name) => `cannot statx '${name}'`,
  );
};
