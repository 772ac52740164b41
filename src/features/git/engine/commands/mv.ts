import { gitError } from '@/features/git/engine/errors';
import { nameFrom } from '@/features/git/engine/pathspec';
import { lines, printed, type Printed, type Repository } from '@/features/git/engine/repository';
import { workingTreeOf } from '@/features/git/engine/tree/working-tree';
import { parseOptions } from '@/sandbox/shell/program';
import { stage } from './stage';

/** Files that git does not track move with their directory, as far as the draft can move them. */
export async function mv(repository: Repository, args: string[]): Promise<Printed> {
  const { has, operands } = parseOptions(args, 'f|force v|verbose');
  if (operands.length < 2) throw gitError('usage: git mv source… destination');
  const tree = await workingTreeOf(repository);
  const [target = '', ...sources] = operands.map((one) => nameFrom(repository, one)).toReversed();
  const isInto = target === '' || (await tree.entryAt(target))?.kind === 'directory';
  if (!isInto && sources.length > 1) throw gitError(`destination '${target}' is not a directory`);
  const said: string[] = [];
  for (const source of sources.toReversed()) {
    const to = isInto ? `${target}/${source.split('/').at(-1)}`.replace(/^\//, '') : target;
    const refuse = (cause: string): Error => gitError(`${cause}, source=${source}, destination=${to}`);
    const [kind, there] = [(await tree.entryAt(source))?.kind, await tree.entryAt(to)];
    const isInside = (name: string): boolean => name === source || name.startsWith(`${source}/`);
    const tracked = [...tree.stage.entries.keys()].filter(isInside);
    const parent = to.split('/').slice(0, -1).join('/');
    if (!kind)
      throw refuse(
        tracked.length > 0 && (await tree.current(source)) ? 'the browser cannot move it' : 'bad source',
      );
    if (isInside(to)) throw refuse('can not move directory into itself');
    if (tracked.length === 0)
      throw refuse(kind === 'file' ? 'not under version control' : 'source directory is empty');
    if (tracked.some((name) => !tree.stage.files.has(name))) throw refuse('conflicted');
    if ((there && !(has('f') && kind === 'file' && there.kind === 'file')) || repository.checkout.get(to))
      throw refuse('destination exists');
    if (
      (parent && (await tree.entryAt(parent))?.kind !== 'directory') ||
      (!isInto && kind === 'file' && operands.at(-1)?.endsWith('/'))
    )
      throw refuse('destination directory does not exist');
    const { untracked } = await tree.others((one) => isInside(one) || source.startsWith(`${one}/`), {
      withIgnored: true,
    });
    for (const name of [...tracked, ...untracked.filter(isInside)]) {
      const [moved, file] = [to + name.slice(source.length), await tree.current(name)];
      if (!file) throw refuse(`${name} cannot be moved`);
      repository.checkout.set(name, null).set(moved, { ...file, movedFrom: name });
      if (!tree.stage.files.has(name)) continue;
      stage(repository, moved, tree.stage.files.get(name));
      stage(repository, name, null);
    }
    said.push(`Renaming ${source} to ${to}`);
  }
  return printed(has('v') ? lines(said) : '');
}
