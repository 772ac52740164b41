import type { Bytes } from '@/base/entries';
import { parentOf } from '@/base/paths';
import type { BlockingCalls } from '@/sandbox/kernel/calls';
import { SystemError } from '@/sandbox/kernel/errors';

/** As on Linux. */
export const OPEN = {
  O_RDONLY: 0,
  O_WRONLY: 1,
  O_RDWR: 2,
  O_CREAT: 64,
  O_EXCL: 128,
  O_TRUNC: 512,
  O_APPEND: 1024,
  O_DIRECTORY: 65_536,
};

const BLOCK_BYTES = 4 * 1024 * 1024;
const EMPTY = new Uint8Array();

/** The error for a path at which nothing was found, or at which nothing can be made. */
export function absence(kernel: BlockingCalls, path: string): SystemError {
  let above = parentOf(path);
  while (!kernel.find(above)) above = parentOf(above);
  return new SystemError(kernel.find(above)?.kind === 'file' ? 'ENOTDIR' : 'ENOENT', path);
}

export function assertParent(kernel: BlockingCalls, path: string): void {
  if (kernel.find(parentOf(path))?.kind !== 'directory') throw absence(kernel, path);
}

/**
 * The kernel stores whole files. A process that writes in the middle of one changes a copy, which goes back before
 * any other call of that process, so that no one can see the difference.
 */
export class OpenFiles {
  private readonly open = new Set<OpenFile>();
  readonly unsaved = new Set<OpenFile>();

  constructor(readonly kernel: BlockingCalls) {}

  add(path: string, flags: number): OpenFile {
    const { kernel } = this;
    this.flush();
    const found = kernel.stat(path);
    const writes = (flags & 3) !== OPEN.O_RDONLY;
    if (found && flags & OPEN.O_CREAT && flags & OPEN.O_EXCL) throw new SystemError('EEXIST', path);
    if (found?.kind === 'directory' && writes) throw new SystemError('EISDIR', path);
    if (found?.kind === 'file' && flags & OPEN.O_DIRECTORY) throw new SystemError('ENOTDIR', path);
    if (!found && !(flags & OPEN.O_CREAT)) throw absence(kernel, path);
    if (!found) assertParent(kernel, path);
    if (!found || (writes && flags & OPEN.O_TRUNC)) kernel.write(path, EMPTY, {});
    const file = new OpenFile(this, found?.real ?? path, flags, found?.kind === 'directory');
    this.open.add(file);
    return file;
  }

  close(file: OpenFile): void {
    this.open.delete(file);
    file.save();
  }

  flush(): void {
    for (const file of this.unsaved) file.save();
  }

  /** Call it before a path is removed. A file that is open lives on without a name. */
  unlink(path: string): void {
    this.flush();
    for (const file of this.open) if (file.path === path) file.detach();
  }

  renamed(from: string, to: string): void {
    for (const file of this.open)
      if (`${file.path}/`.startsWith(`${from}/`)) file.path = to + file.path.slice(from.length);
  }
}

export class OpenFile {
  position = 0;
  /** The whole file, with room to grow, while it has writes that are not saved or has no name. */
  private copy?: { bytes: Bytes; size: number };
  private block?: { start: number; bytes: Bytes };
  private isDetached = false;

  constructor(
    private readonly files: OpenFiles,
    public path: string,
    readonly flags: number,
    readonly isDirectory: boolean,
  ) {}

  get size(): number {
    if (this.copy) return this.copy.size;
    this.files.flush();
    return this.files.kernel.stat(this.path)?.size ?? 0;
  }

  /** At most `length` bytes. They are not the caller's to keep. */
  read(length: number, position: number): Uint8Array {
    if ((this.flags & 3) === OPEN.O_WRONLY) throw new SystemError('EBADF');
    if (this.isDirectory) throw new SystemError('EISDIR');
    if (this.copy) return this.copy.bytes.subarray(position, Math.min(this.copy.size, position + length));
    const { block } = this;
    // Only reading straight on is served from the block. Going back may be a look at what someone else has written.
    if (!block || position !== block.start || block.bytes.length < length) {
      this.files.flush();
      const ahead = position === (block?.start ?? 0) ? BLOCK_BYTES : 0;
      this.block = {
        start: position,
        bytes: this.files.kernel.read(this.path, position, position + Math.max(length, ahead)) ?? EMPTY,
      };
    }
    const { bytes } = this.block as { bytes: Bytes };
    this.block = { start: position + Math.min(length, bytes.length), bytes: bytes.subarray(length) };
    return bytes.subarray(0, length);
  }

  write(bytes: Uint8Array, position: number): void {
    if ((this.flags & 3) === OPEN.O_RDONLY) throw new SystemError('EBADF');
    this.block = undefined;
    if (!this.copy && (this.flags & OPEN.O_APPEND || position === this.size)) {
      this.files.flush();
      return this.files.kernel.write(this.path, new Uint8Array(bytes), { append: true });
    }
    const at = this.flags & OPEN.O_APPEND ? this.size : position;
    this.resize(Math.max(this.size, at + bytes.length)).set(bytes, at);
  }

  /** Returns the copy's bytes. */
  resize(size: number): Bytes {
    const copy = this.load();
    if (size > copy.bytes.length) {
      const larger = new Uint8Array(Math.max(size, 2 * copy.bytes.length));
      larger.set(copy.bytes);
      copy.bytes = larger;
    }
    copy.bytes.fill(0, size, copy.size);
    copy.size = size;
    this.block = undefined;
    if (!this.isDetached) this.files.unsaved.add(this);
    return copy.bytes;
  }

  save(): void {
    if (!this.copy || !this.files.unsaved.delete(this)) return;
    const { bytes, size } = this.copy;
    this.copy = undefined;
    this.files.kernel.write(this.path, bytes.slice(0, size), {});
  }

  detach(): void {
    if (!this.isDirectory) this.load();
    this.isDetached = true;
  }

  private load(): { bytes: Bytes; size: number } {
    if (this.copy) return this.copy;
    this.files.flush();
    const bytes = this.files.kernel.read(this.path) ?? EMPTY;
    return (this.copy = { bytes, size: bytes.length });
  }
}
