import { Buffer } from 'buffer';
import { Gunzip, gzipSync, unzipSync, zipSync } from 'fflate';
import { packTar, unpackTar } from 'modern-tar';
import picomatch from 'picomatch';
import { baseName, isInside } from '@/base/paths';
import { isUnchecked, UNCHECKED_NOTICE } from '@/base/unchecked';
import { wholePath } from '@/sandbox/kernel/paths';
import { SystemError } from '@/sandbox/kernel/errors';
import { pathOf } from '@/sandbox/shell/io/files';
import { toBytes } from '@/sandbox/shell/io/text';
import {
  forEach,
  parseOptions,
  readOrFail,
  unsupported,
  type Process,
  type Program,
} from '@/sandbox/shell/program';

const MAX_UNPACKED_MEGABYTES = 256;

type Members = [name: string, bytes: Uint8Array][];

function matching(patterns: string[]): (name: string) => boolean {
  const matches = picomatch(patterns, { bash: true, dot: true });
  return (name) =>
    patterns.length > 0 &&
    name.split('/').some((part, at, parts) => matches(part) || matches(parts.slice(0, at + 1).join('/')));
}

async function gather(
  process: Process,
  names: string[],
  excluded: string[],
  recursive: boolean,
): Promise<Members> {
  const isExcluded = matching(excluded);
  const members: Members = [];
  // Only tar keeps a leading `./`.
  const spelled = (path: string): string =>
    ((process.name === 'tar' && /^\.(\/|$)/.test(path) ? '.' : '') + wholePath('/', path)).replace(
      /^\/|\/$/g,
      '',
    );
  async function add(path: string): Promise<void> {
    const name = spelled(path);
    if (isExcluded(wholePath('/', path).slice(1))) return;
    const entries = await process.kernel.list(wholePath(process.directory, path));
    if (!entries) members.push([name, await readOrFail(process, path)]);
    else if (name) members.push([`${name}/`, new Uint8Array()]);
    for (const entry of recursive ? (entries ?? []) : []) {
      if (entry.link) throw unsupported(`Packing the link ${path}/${entry.name}`);
      await add(`${path}/${entry.name}`);
    }
  }
  for (const name of names) await add(name);
  if (members.length === 0) throw new Error('nothing to pack.');
  return members;
}

async function extract({ kernel }: Process, members: Members, target: string): Promise<void> {
  const escaping = members.find(
    ([name]) => !isInside(`${wholePath(target, `./${name}`)}/`.replace('//', '/'), target),
  );
  if (escaping) throw new Error(`${escaping[0]} would land outside ${target}, so nothing was unpacked.`);
  for (const [name, bytes] of members) {
    const path = wholePath(target, `./${name}`);
    await (name.endsWith('/') ? kernel.makeDirectory(path) : kernel.write(path, toBytes(bytes), {}));
  }
}

function assertUnpackable(size: number): void {
  if (size > MAX_UNPACKED_MEGABYTES * 1024 * 1024)
    throw new Error(`it unpacks to over ${MAX_UNPACKED_MEGABYTES} MB.`);
}

async function readArchive(process: Process, name: string): Promise<Uint8Array> {
  const bytes = await readOrFail(process, name);
  if (isUnchecked(bytes)) throw new Error(`${name}: ${UNCHECKED_NOTICE.trim()}`);
  return bytes;
}

const isPacked = (bytes: Uint8Array): boolean => bytes[0] === 0x1f && bytes[1] === 0x8b;

function unpacked(bytes: Uint8Array): Uint8Array {
  if (!isPacked(bytes)) throw new SystemError('EINVAL', undefined, 'not in gzip format');
  const chunks: Uint8Array[] = [];
  let size = 0;
  // In pieces, so that the limit holds whatever size the file claims.
  const stream = new Gunzip((chunk) => (chunks.push(chunk), assertUnpackable((size += chunk.length))));
  for (let at = 0; at < bytes.length; at += 16_384)
    stream.push(bytes.subarray(at, at + 16_384), at + 16_384 >= bytes.length);
  return Buffer.concat(chunks);
}

/** `gzip`, `gunzip` and `zcat` */
export const gzip: Program = (process) => {
  const { kernel } = process;
  const { operands, has, last } = parseOptions(
    process.args,
    'd|decompress c|stdout k|keep f|force t|test 1|fast 9|best',
  );
  const unpacks = has('d') || has('t') || process.name !== 'gzip';
  return forEach(process, operands.length > 0 ? operands : ['-'], async (name) => {
    const bytes = unpacks
      ? unpacked(await readArchive(process, name))
      : gzipSync(await readOrFail(process, name), { level: Number(last('1', '9') ?? 6) as 6 });
    if (has('t')) return;
    if (has('c') || name === '-' || process.name === 'zcat') return process.stdout(bytes);
    const target = unpacks ? name.replace(/\.gz$/, '').replace(/\.tgz$/, '.tar') : `${name}.gz`;
    if (target === name) throw new SystemError('EINVAL', name, 'unknown suffix');
    if (!has('f') && (await kernel.find(pathOf(process, target))))
      throw new SystemError('EEXIST', name, `${target} already exists`);
    await kernel.write(pathOf(process, target), toBytes(bytes), {});
    if (!has('k')) await kernel.remove(pathOf(process, name));
  });
};

export const zip: Program = async (process) => {
  // Every name after -x is a pattern.
  const split = process.args.includes('-x') ? process.args.indexOf('-x') : process.args.length;
  const options = parseOptions(process.args.slice(0, split), 'r|recurse-paths q|quiet j|junk-paths 9 X');
  const [archive, ...names] = options.operands;
  if (!archive) throw new Error('usage: zip [-r] archive.zip files… [-x patterns…]');
  const path = wholePath(process.directory, baseName(archive).includes('.') ? archive : `${archive}.zip`);
  const excluded = [...process.args.slice(split + 1), baseName(path)];
  const members = (await gather(process, names, excluded, options.has('r')))
    .filter(([name]) => !(options.has('j') && name.endsWith('/')))
    .map(([name, bytes]) => [options.has('j') ? baseName(name) : name, bytes] as const);
  const earlier = await process.kernel.read(path);
  const packed = zipSync({ ...(earlier && unzipSync(earlier)), ...Object.fromEntries(members) });
  await process.kernel.write(path, packed, {});
  if (!options.has('q')) for (const [name] of members) process.stdout(`  adding: ${name}\n`);
  return 0;
};

export const unzip: Program = async (process) => {
  const options = parseOptions(process.args, 'l p o q d=');
  const [archive, ...patterns] = options.operands;
  if (!archive) throw new Error('usage: unzip [-l | -p] [-o] archive.zip [names…] [-d directory]');
  const isNamed = matching(patterns);
  let size = 0;
  const files = unzipSync(await readArchive(process, archive), {
    filter({ name, originalSize }) {
      if (patterns.length > 0 && !isNamed(name)) return false;
      if (options.has('l')) process.stdout(`${String(originalSize).padStart(10)}  ${name}\n`);
      else assertUnpackable((size += originalSize));
      return !options.has('l');
    },
  });
  const members = Object.entries(files);
  if (options.has('p')) {
    for (const [, bytes] of members) process.stdout(bytes);
    return 0;
  }
  const target = wholePath(process.directory, options.get('d') ?? '.');
  for (const [name] of options.has('o') ? [] : members) {
    if ((await process.kernel.find(wholePath(target, name)))?.kind === 'file')
      throw new Error(`${name} exists. Use -o to overwrite.`);
  }
  await extract(process, members, target);
  if (!options.has('q')) for (const [name] of members) process.stdout(`  inflating: ${name}\n`);
  return 0;
};

export const tar: Program = async (process) => {
  const [first = '', ...rest] = process.args;
  const options = parseOptions(
    [first.startsWith('-') ? first : `-${first}`, ...rest],
    'c|create x|extract t|list z|gzip v|verbose O|to-stdout f|file= C|directory= exclude= strip-components=',
  );
  const archive = options.get('f') ?? '-';
  const directory = wholePath(process.directory, options.get('C') ?? '.');
  let members: Members;
  if (options.has('c')) {
    members = await gather(
      { ...process, directory },
      options.operands,
      [...options.all('exclude'), baseName(archive)],
      true,
    );
    const plain = await packTar(
      members.map(([name, body]) =>
        name.endsWith('/')
          ? { header: { name, size: 0, mode: 0o755, type: 'directory' as const } }
          : { header: { name, size: body.length, mode: 0o644 }, body },
      ),
    );
    const packed = options.has('z') ? gzipSync(plain) : plain;
    if (archive === '-') process.stdout(packed);
    else await process.kernel.write(wholePath(process.directory, archive), packed, {});
  } else if (options.has('x') || options.has('t')) {
    let bytes = await readArchive(process, archive);
    if (isPacked(bytes)) bytes = unpacked(bytes);
    if (Buffer.from(bytes.subarray(257, 262)).toString() !== 'ustar')
      throw new SystemError('EINVAL', `${archive} is not a tar or tar.gz archive`);
    const isNamed = matching(options.operands);
    members = (await unpackTar(bytes))
      .map(({ header, data }) => ({ ...header, data }))
      .filter(({ name }) => options.operands.length === 0 || isNamed(name))
      .map((member) => {
        if (options.has('x') && member.type !== 'file' && member.type !== 'directory')
          throw unsupported(`Unpacking the ${member.type} ${member.name}`);
        return member;
      })
      .map(({ name, data, type }): Members[number] => [
        name
          .replace(/\/?$/, type === 'directory' ? '/' : '')
          .split('/')
          .slice(Number(options.get('strip-components') ?? 0))
          .join('/'),
        data ?? new Uint8Array(),
      ])
      .filter(([name]) => name);
    if (members.length === 0 && options.operands.length > 0)
      throw new Error(`${options.operands[0]}: Not found in archive`);
    if (options.has('O')) for (const [, data] of members) process.stdout(data);
    else if (options.has('x')) await extract(process, members, directory);
  } else throw new Error('name one of -c, -x and -t.');
  if (options.has('t') || (options.has('v') && archive !== '-'))
    for (const [name] of members) process.stdout(`${name}\n`);
  return 0;
};
