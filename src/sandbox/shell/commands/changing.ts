import { isInside } from '@/base/paths';
import type { Entry } from '@/sandbox/kernel/calls';
import { NO_LINKS, SystemError } from '@/sandbox/kernel/errors';
import { assertParent, deviceAt, pathOf, statOf } from '@/sandbox/shell/io/files';
import {
  forEach,
  parseOptions,
  readOrFail,
  type Options,
  type Process,
  type Program,
} from '@/sandbox/shell/program';
import { parseDate } from './date';
import { below, directoryName, entriesOf, entryOf, isDirectory, lastName } from './walk';

const refusal = (reason: string): SystemError => new SystemError('EINVAL', undefined, reason);

function operandsOf({ operands }: Options): string[] {
  if (operands.length === 0) throw new Error('missing operand');
  return operands;
}

/** Where each source of `cp` or `mv` goes. */
async function transfer(
  process: Process,
  options: Options,
  work: (from: string, to: string) => Promise<void>,
): Promise<number> {
  const sources = [...operandsOf(options)];
  const target = options.get('t') ?? sources.pop() ?? '';
  if (sources.length === 0) throw new Error(`missing destination file operand after '${target}'`);
  const isInto =
    !options.has('T') && (await process.kernel.find(pathOf(process, target)))?.kind === 'directory';
  if (!isInto && (sources.length > 1 || options.has('t') || options.has('parents')))
    throw new Error(`target '${target}' is not a directory`);
  return forEach(
    process,
    sources,
    async (from) => {
      const to = isInto ? below(target, options.has('parents') ? from : lastName(from)) : target;
      const isFile = deviceAt(process, from) ?? (await statOf(process, from)).kind === 'file';
      if (isFile && to.endsWith('/')) throw refusal(`'${to}' is not a directory`);
      const [source, place] = [pathOf(process, from), pathOf(process, to)];
      if (source === place) throw refusal(`'${from}' and '${to}' are the same file`);
      if (isInside(place, source)) throw refusal('a directory cannot go into itself');
      if (!options.has('parents') && !deviceAt(process, to))
        await assertParent(process.kernel, place).catch(() =>
          Promise.reject(refusal(`cannot create '${to}': No such file or directory`)),
        );
      await work(from, to);
    },
    (from) => `cannot ${process.name === 'cp' ? 'copy' : 'move'} '${from}'`,
  );
}

/** Whether `-n` or `-u` keeps what is there. */
async function isKept(process: Process, options: Options, from: string, to: string): Promise<boolean> {
  const existing =
    options.has('n') || options.has('u') ? await process.kernel.stat(pathOf(process, to)) : null;
  return (
    existing !== null &&
    (options.last('n', 'f') === 'n' ||
      (options.has('u') && existing.modifiedAt >= (await statOf(process, from)).modifiedAt))
  );
}

const TRANSFER_OPTIONS = 'f|force n|no-clobber u|update v|verbose t|target-directory= T|no-target-directory';

export const cp: Program = (process) => {
  const { kernel } = process;
  const options = parseOptions(
    process.args,
    `${TRANSFER_OPTIONS} r|R|recursive a|archive p L|dereference parents`,
  );
  const isRecursive = options.has('r') || options.has('a');
  async function copy({ name, kind, link }: Entry, to: string, trail: string[]): Promise<void> {
    if (link && isRecursive && !options.has('L'))
      throw refusal(`${name} is a link. ${NO_LINKS} cp -L copies what it leads to.`);
    if (kind === 'directory' && !isRecursive) throw refusal('-r not specified; omitting directory');
    if (kind === 'file' && (await isKept(process, options, name, to))) return;
    const path = pathOf(process, to);
    if (options.has('v') && (kind === 'file' || !(await kernel.find(path))))
      process.stdout(`'${name}' -> '${to}'\n`);
    if (kind === 'file') {
      const bytes = await readOrFail(process, name === '-' ? './-' : name);
      const device = deviceAt(process, path);
      if (device) return device.output?.write(bytes);
      await kernel.write(path, bytes, {});
      if (options.has('p') || options.has('a'))
        await kernel.touch(path, (await statOf(process, name)).modifiedAt);
      return;
    }
    const { real } = await statOf(process, name);
    if (trail.includes(real)) throw new SystemError('ELOOP', name);
    await kernel.makeDirectory(path);
    for (const entry of await entriesOf(process, name))
      await copy(entry, below(to, lastName(entry.name)), [...trail, real]);
  }
  return transfer(process, options, async (from, to) =>
    copy(deviceAt(process, from) ? { name: from, kind: 'file' } : await entryOf(process, from), to, []),
  );
};

export const mv: Program = (process) => {
  const options = parseOptions(process.args, TRANSFER_OPTIONS);
  return transfer(process, options, async (from, to) => {
    if (/^\.\.?$/.test(lastName(from))) throw refusal('Device or resource busy');
    if (await isKept(process, options, from, to)) return;
    await process.kernel.move(pathOf(process, from), pathOf(process, to));
    if (options.has('v')) process.stdout(`renamed '${from}' -> '${to}'\n`);
  });
};

export const rm: Program = (process) => {
  const options = parseOptions(process.args, 'r|R|recursive f|force d|dir v|verbose');
  /** A link is never followed, so what it leads to stays. */
  async function remove(entry: Entry): Promise<void> {
    if (isDirectory(entry) && !options.has('r') && !options.has('d')) throw new SystemError('EISDIR');
    if (isDirectory(entry) && options.has('r'))
      for (const child of await entriesOf(process, entry.name)) await remove(child);
    await process.kernel.remove(pathOf(process, entry.name));
    if (options.has('v'))
      process.stdout(`removed ${isDirectory(entry) ? 'directory ' : ''}'${entry.name}'\n`);
  }
  return forEach(
    process,
    options.has('f') ? options.operands : operandsOf(options),
    async (name) => {
      if (/^(\.\.?|\/)$/.test(lastName(name))) throw refusal("refusing to remove '.', '..' or '/'");
      const entry = await entryOf(process, name.replace(/\/+$/, '')).catch((error: unknown) => {
        if (!options.has('f') || !(error instanceof SystemError) || error.reason) throw error;
      });
      if (entry && (entry.kind === 'directory' || !name.endsWith('/'))) await remove({ ...entry, name });
      else if (!options.has('f')) throw new SystemError('ENOTDIR');
    },
    (name) => `cannot remove '${name}'`,
  );
};

export const unlink: Program = (process) => {
  const { operands } = parseOptions(process.args, '');
  if (operands.length !== 1) throw new Error('usage: unlink file');
  return rm({ ...process, args: ['--', ...operands] });
};

export const mkdir: Program = (process) => {
  const options = parseOptions(process.args, 'p|parents v|verbose');
  async function make(name: string): Promise<void> {
    const path = pathOf(process, name);
    const found = await process.kernel.find(path);
    if (found?.kind === 'directory' && options.has('p')) return;
    if (found) throw new SystemError('EEXIST');
    await (options.has('p') ? make(directoryName(name)) : assertParent(process.kernel, path));
    await process.kernel.makeDirectory(path);
    if (options.has('v')) process.stdout(`mkdir: created directory '${name}'\n`);
  }
  return forEach(process, operandsOf(options), make, (name) => `cannot create directory ‘${name}’`);
};

export const rmdir: Program = (process) => {
  const options = parseOptions(process.args, 'p|parents ignore-fail-on-non-empty');
  async function remove(name: string): Promise<void> {
    if (!isDirectory(await entryOf(process, name))) throw new SystemError('ENOTDIR');
    if (options.has('ignore-fail-on-non-empty') && (await entriesOf(process, name)).length > 0) return;
    await process.kernel.remove(pathOf(process, name));
    if (options.has('p') && !/^[./]$/.test(directoryName(name))) await remove(directoryName(name));
  }
  return forEach(process, operandsOf(options), remove, (name) => `failed to remove '${name}'`);
};

export const touch: Program = async (process) => {
  const { kernel } = process;
  const options = parseOptions(process.args, 'c|no-create m d|date= r|reference=');
  const [reference, typed] = [options.get('r'), options.get('d')];
  const time = reference
    ? (await statOf(process, reference)).modifiedAt
    : parseDate(typed ?? 'now', process.env.TZ);
  return forEach(
    process,
    operandsOf(options),
    async (name) => {
      const path = pathOf(process, name);
      if (!(await kernel.find(path))) {
        if (options.has('c')) return;
        await assertParent(kernel, path);
        await kernel.write(path, new Uint8Array(), {});
      }
      await kernel.touch(path, time);
    },
    (name) => `cannot touch '${name}'`,
  );
};

export const mktemp: Program = async (process) => {
  const { operands, has, get } = parseOptions(process.args, 'd|directory u|dry-run t p= tmpdir? suffix=');
  const [template = 'tmp.XXXXXXXXXX'] = operands;
  if (!template.includes('XXX')) throw new Error(`too few X's in template ‘${template}’`);
  const random = (marks: string): string =>
    marks.replace(/X/g, () => Math.floor(Math.random() * 36).toString(36));
  const isInScratch = operands.length === 0 || has('t') || has('tmpdir');
  const place = get('p') || get('tmpdir') || (isInScratch ? process.env.TMPDIR || process.scratch : '');
  const name = below(place, template.replace(/X{3,}(?=[^X]*$)/, random) + (get('suffix') ?? ''));
  const path = pathOf(process, name);
  await assertParent(process.kernel, path);
  if (!has('u'))
    await (has('d') ? process.kernel.makeDirectory(path) : process.kernel.write(path, new Uint8Array(), {}));
  process.stdout(`${name}\n`);
  return 0;
};

/** It succeeds, since every script can be run here, and `chmod +x a.sh && ./a.sh` should go on. */
export const chmod: Program = async (process) => {
  const [, ...names] = process.args.filter((arg) => !/^(-R|--recursive|--)$/.test(arg));
  if (names.length === 0) throw new Error('missing operand');
  process.stderr('chmod: changing permissions is not supported in a browser, so they stay as they are.\n');
  return forEach(
    process,
    names,
    (name) => statOf(process, name),
    (name) => `cannot access '${name}'`,
  );
};

export const ln: Program = () => Promise.reject(new Error(`links are not supported here. ${NO_LINKS}`));
