import { gitError } from '@/features/git/engine/errors';
import { contentOf, entryAt, isSame, treeWith } from '@/features/git/engine/history';
import { nameFrom } from '@/features/git/engine/pathspec';
import { NOBODY, openScratch } from '@/features/git/engine/print/scratch';
import { pathOf, personOf, printed, type Printed, type Repository } from '@/features/git/engine/repository';
import { commitAt } from '@/features/git/engine/revisions';
import { NO_OBJECT } from '@/features/git/engine/store/formats';
import { workingTreeOf } from '@/features/git/engine/tree/working-tree';
import { parseOptions } from '@/sandbox/shell/program';

/** just-git knows only `start,end`. */
function rangeOf(written: string, length: number): string {
  const [, start, sign, end] = /^(\d*)(?:,(\+?)(\d*))?$/.exec(written) ?? [];
  if (start === undefined) throw gitError('-L is supported here only with numbers, as 10,20 or 10,+5.');
  const first = Number(start || 1);
  if (first > length) throw gitError(`file has only ${length} lines`);
  return `${first},${Math.min(length, sign ? first + Number(end) - 1 : Number(end || length))}`;
}

export async function blame(repository: Repository, args: string[]): Promise<Printed> {
  const { given, all, operands } = parseOptions(args, 'L= l e|show-email s p|porcelain line-porcelain');
  const [typed, revision, extra] = operands.toReversed();
  if (typed === undefined || extra || all('L').length > 1)
    throw gitError('usage: git blame [-L start,end] [commit] [--] file');
  const name = nameFrom(repository, typed);
  // This refuses a secret.
  await repository.workspace.statTrue(pathOf(repository, name));
  const { oid } = await commitAt(repository, revision ?? 'HEAD');
  const committed = await entryAt(repository, oid, name);
  const tree = revision ? null : await workingTreeOf(repository);
  const file = tree && (committed || tree.stage.entries.has(name)) ? await tree.current(name) : committed;
  if (!file) throw gitError(`no such path '${name}' in ${revision ?? 'HEAD'}`);

  // The working file is blamed as a commit on top of HEAD.
  const scratch = openScratch(repository);
  const content = await contentOf(repository, file);
  scratch.put(file.oid, { type: 'blob', content });
  const { time, zone } = personOf(repository, 'COMMITTER');
  const top = isSame(file, committed)
    ? null
    : await scratch.commit((await treeWith(repository, oid, [[name, file]])) ?? '', [oid], {
        ...NOBODY,
        time,
        zone,
      });
  const length =
    content.filter((byte) => byte === 10).length + Number(content.length > 0 && content.at(-1) !== 10);
  const flags = given.map(([key, value]) =>
    key === 'L' ? `-L${rangeOf(value, length)}` : key.length > 1 ? `--${key}` : `-${key}`,
  );
  const text = await scratch.print(['blame', ...flags, top ?? oid, `/${name}`]);
  return printed(
    top
      ? text.replace(new RegExp(`^(${top}|${top.slice(0, 8)})`, 'gm'), ({ length: digits }) =>
          NO_OBJECT.slice(0, digits),
        )
      : text,
  );
}
