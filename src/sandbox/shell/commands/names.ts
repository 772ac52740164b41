import { baseName, childOf, parentOf } from '@/base/paths';
import { SystemError } from '@/sandbox/kernel/errors';
import { pathOf } from '@/sandbox/shell/io/files';
import { forEach, parseOptions, type Options, type Process, type Program } from '@/sandbox/shell/program';
import { directoryName, entryOf, lastName, linkText, relativePath } from './walk';

/** With its links followed. `absent` is how many of its last names need not exist. */
async function resolved(process: Process, path: string, absent: number): Promise<string> {
  const found = await process.kernel.find(path);
  if (!found && absent === 0) throw new SystemError('ENOENT', path);
  return found?.real ?? childOf(await resolved(process, parentOf(path), absent - 1), baseName(path));
}

const absentBy = ({ has }: Options): number => (has('m') ? Infinity : has('e') ? 0 : 1);

export const realpath: Program = (process) => {
  const options = parseOptions(
    process.args,
    'e|canonicalize-existing m|canonicalize-missing s|no-symlinks relative-to=',
  );
  const whole = async (name: string): Promise<string> =>
    options.has('s') ? pathOf(process, name) : resolved(process, pathOf(process, name), absentBy(options));
  const base = options.get('relative-to');
  if (options.operands.length === 0) throw new Error('missing operand');
  return forEach(process, options.operands, async (name) =>
    process.stdout(`${base ? relativePath(await whole(base), await whole(name)) : await whole(name)}\n`),
  );
};

export const readlink: Program = (process) => {
  const options = parseOptions(
    process.args,
    'f|canonicalize e|canonicalize-existing m|canonicalize-missing n|no-newline',
  );
  if (options.operands.length === 0) throw new Error('missing operand');
  return forEach({ ...process, stderr: () => {} }, options.operands, async (name) => {
    const entry = options.last('f', 'e', 'm') ? undefined : await entryOf(process, name);
    if (entry && !entry.link) throw new SystemError('EINVAL');
    process.stdout(
      (await (entry
        ? linkText(process, entry)
        : resolved(process, pathOf(process, name), absentBy(options)))) + (options.has('n') ? '' : '\n'),
    );
  });
};

export const basename: Program = async ({ args, stdout }) => {
  const { operands, has, get } = parseOptions(args, 'a|multiple s|suffix=', true);
  const [suffix = get('s'), extra] = has('a') || has('s') ? [] : operands.splice(1);
  if (operands.length === 0 || extra !== undefined)
    throw new Error(extra === undefined ? 'missing operand' : `extra operand ‘${extra}’`);
  for (const name of operands.map(lastName))
    stdout(`${suffix && name !== suffix && name.endsWith(suffix) ? name.slice(0, -suffix.length) : name}\n`);
  return 0;
};

export const dirname: Program = async ({ args, stdout }) => {
  const { operands } = parseOptions(args, '');
  if (operands.length === 0) throw new Error('missing operand');
  for (const name of operands) stdout(`${directoryName(name)}\n`);
  return 0;
};
