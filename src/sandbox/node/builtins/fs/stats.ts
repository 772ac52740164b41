export const MODES = {
  S_IFMT: 0o170000,
  S_IFREG: 0o100000,
  S_IFDIR: 0o40000,
  S_IFCHR: 0o20000,
  S_IFBLK: 0o60000,
  S_IFIFO: 0o10000,
  S_IFLNK: 0o120000,
  S_IFSOCK: 0o140000,
};

export const KINDS = {
  file: MODES.S_IFREG,
  directory: MODES.S_IFDIR,
  link: MODES.S_IFLNK,
  pipe: MODES.S_IFIFO,
};
export type Kind = keyof typeof KINDS;

const TESTS = {
  isFile: 'S_IFREG',
  isDirectory: 'S_IFDIR',
  isSymbolicLink: 'S_IFLNK',
  isFIFO: 'S_IFIFO',
  isSocket: 'S_IFSOCK',
  isBlockDevice: 'S_IFBLK',
  isCharacterDevice: 'S_IFCHR',
} as const;
const TYPE = Symbol('type');

/** Programs tell files apart by it. */
function inodeOf(path: string): number {
  let hash = 7;
  for (let at = 0; at < path.length; at++) hash = (hash * 131 + path.charCodeAt(at)) % 35_184_372_088_777;
  return hash;
}

export class Stats {
  declare mode: number;
  declare size: number;
  declare isFile: () => boolean;
  declare isDirectory: () => boolean;
}

export class Dirent {
  readonly [TYPE]: number;

  constructor(
    readonly name: string | Buffer,
    kind: Kind,
    readonly parentPath: string,
  ) {
    this[TYPE] = KINDS[kind];
  }

  get path(): string {
    return this.parentPath;
  }
}

for (const [name, type] of Object.entries(TESTS)) {
  const method = (value: (this: never) => boolean): PropertyDescriptor => ({
    value,
    writable: true,
    configurable: true,
  });
  Object.defineProperty(
    Stats.prototype,
    name,
    method(function (this: Stats) {
      return (Number(this.mode) & MODES.S_IFMT) === MODES[type];
    }),
  );
  Object.defineProperty(
    Dirent.prototype,
    name,
    method(function (this: Dirent) {
      return this[TYPE] === MODES[type];
    }),
  );
}

export function statsOf(
  { kind, real, size, modifiedAt }: { kind: Kind; real: string; size: number; modifiedAt: number },
  bigint = false,
): Stats {
  // The browser shows no permissions. Every file counts as executable, as it does in the shell.
  const numbers = {
    dev: 1,
    mode: KINDS[kind] | 0o755,
    nlink: 1,
    uid: 1000,
    gid: 1000,
    rdev: 0,
    blksize: 4096,
    ino: inodeOf(real),
    size,
    blocks: Math.ceil(size / 512),
  };
  const stats = new Stats() as Stats & Record<string, unknown>;
  for (const [name, value] of Object.entries(numbers)) stats[name] = bigint ? BigInt(value) : value;
  for (const name of ['atime', 'mtime', 'ctime', 'birthtime']) {
    stats[`${name}Ms`] = bigint ? BigInt(Math.floor(modifiedAt)) : modifiedAt;
    if (bigint) stats[`${name}Ns`] = BigInt(Math.floor(modifiedAt)) * 1_000_000n;
    stats[name] = new RealDate(modifiedAt);
  }
  return stats;
}

// Fake timers replace the global.
const RealDate = Date;
