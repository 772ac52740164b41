import { Buffer } from 'buffer';
import { applyPatch, parsePatch, reversePatch } from 'diff';
import type { Bytes } from '@/base/entries';
import { relativeTo } from '@/base/paths';
import { wholePath } from '@/sandbox/kernel/paths';
import { fromLatin1, toLatin1 } from '@/sandbox/shell/io/text';
import { parseOptions, readOrFail, type Program } from '@/sandbox/shell/program';

/** Unlike GNU patch it applies all of a patch or none, and leaves no .orig or .rej files. */
export const patch: Program = async (process) => {
  const { kernel } = process;
  const options = parseOptions(
    process.args,
    'p|strip= i|input= d|directory= R|reverse dry-run|check s|silent u|unified N|forward f|force',
  );
  const [named, file = options.get('i')] = options.operands;
  const directory = wholePath(process.directory, options.get('d') ?? '.');
  const source = toLatin1(await readOrFail(process, file ?? '-')).replace(/^\xEF\xBB\xBF/, '');
  const patches = parsePatch(source).filter(({ hunks, oldFileName }) => hunks.length > 0 || oldFileName);
  if (patches.length === 0) throw new Error('the input holds no unified diff.');

  function pathOf(name = '/dev/null'): string | null {
    if (name === '/dev/null') return null;
    const strip = Number(options.get('p') ?? /^[ab]\//.test(name));
    // A name in quotes arrives decoded already.
    const decoded = Buffer.from(name, 'latin1').toString();
    const spelled = /[^\0-\xFF]/.test(name) || decoded.includes('\uFFFD') ? name : decoded;
    return wholePath(directory, named ?? spelled.split('/').slice(strip).join('/'));
  }

  const results = new Map<string, { bytes: Bytes | null; movedFrom?: string }>();
  const current = async (path: string): Promise<Bytes | null> =>
    (results.get(path) ?? { bytes: await kernel.read(path) }).bytes;
  for (const one of options.has('R') ? patches.map((each) => reversePatch(each)) : patches) {
    const [oldPath, newPath] = [pathOf(one.oldFileName), pathOf(one.newFileName)];
    const from = one.isRename || !newPath || !(await current(newPath)) ? oldPath : newPath;
    const path = (one.isRename ? newPath : (from ?? newPath)) ?? '';
    const before = await current(from ?? path);
    if (!before && oldPath && one.hunks.some(({ oldLines }) => oldLines > 0))
      throw new Error(`${path} does not exist. Is -p right?`);
    if (before?.length && !oldPath) throw new Error(`${path} already exists.`);
    const after = applyPatch(before ? toLatin1(before) : '', one);
    if (after === false) throw new Error(`a hunk does not match ${path}, so nothing was changed.`);
    if (one.isRename && from) results.set(from, { bytes: null });
    results.set(path, {
      bytes: newPath ? fromLatin1(after) : null,
      movedFrom: one.isRename ? (from ?? undefined) : undefined,
    });
  }
  for (const [path, { bytes, movedFrom }] of results) {
    if (!options.has('dry-run'))
      await (bytes ? kernel.write(path, bytes, { movedFrom }) : kernel.remove(path));
    if (!options.has('s'))
      process.stdout(
        `${options.has('dry-run') ? 'checking' : 'patching'} file ${relativeTo(directory, path)}\n`,
      );
  }
  return 0;
};
