import { childOf } from '@/base/paths';
import type { Found } from '@/sandbox/kernel/calls';
import { NO_LINKS, SystemError } from '@/sandbox/kernel/errors';
import { OPEN, type OpenFile, type OpenFiles } from '@/sandbox/process/open-files';

/** What we use of Emscripten's file system. */
interface FileNode {
  id: number;
  name: string;
  mode: number;
  parent: FileNode;
  contents?: Record<string, FileNode>;
  node_ops: object;
  stream_ops: object;
}

interface Stream {
  node: FileNode;
  flags: number;
  position: number;
  /** Common to a descriptor and its duplicates. */
  shared: { file: OpenFile; users: number };
}

export interface Emscripten {
  ERRNO_CODES: Record<string, number>;
  FS: {
    analyzePath: (path: string) => { object?: FileNode | null };
    mkdir: (path: string) => FileNode;
    mount: (type: object, options: object, path: string) => void;
    createNode: (parent: FileNode | null, name: string, mode: number) => FileNode;
    destroyNode: (node: FileNode) => void;
    getPath: (node: FileNode) => string;
    isDir: (mode: number) => boolean;
    ErrnoError: new (errno: number) => Error;
  };
}

const MODES: Record<Found['kind'], number> = { file: 0o100755, directory: 0o40755 };

/** Shows the kernel's files to Python, at `roots`. `explain` hears of each refusal whose cause has no number. */
export function mountFiles(
  { FS, ERRNO_CODES }: Emscripten,
  files: OpenFiles,
  roots: string[],
  explain: (reason: string) => void,
): void {
  const { kernel } = files;
  const pathOf = (parent: FileNode, name: string): string => childOf(FS.getPath(parent), name);
  /** Python's own files, where a granted folder has the name of one of its directories. */
  const covered = new Map<FileNode, Record<string, FileNode>>();

  /** Any other kind of error would bring the interpreter down. */
  function withErrno<Operations extends Record<string, (...args: never[]) => unknown>>(
    operations: Operations,
  ): Operations {
    const guarded = Object.entries(operations).map(([name, operation]) => [
      name,
      (...args: never[]) => {
        try {
          return operation(...args);
        } catch (error) {
          if (!(error instanceof SystemError)) throw error;
          if (error.reason) explain(error.reason);
          throw new FS.ErrnoError(ERRNO_CODES[error.code] ?? 0);
        }
      },
    ]);
    return Object.fromEntries(guarded) as Operations;
  }

  function nodeOf(parent: FileNode | null, name: string, kind: Found['kind']): FileNode {
    return Object.assign(FS.createNode(parent, name, MODES[kind]), { node_ops, stream_ops });
  }

  function attributes(node: FileNode, size: number, modifiedAt: number): object {
    const date = new Date(modifiedAt);
    const blocks = Math.ceil(size / 4096);
    return {
      dev: 1,
      ino: node.id,
      mode: node.mode,
      nlink: 1,
      uid: 0,
      gid: 0,
      rdev: 0,
      size,
      atime: date,
      mtime: date,
      ctime: date,
      blksize: 4096,
      blocks,
    };
  }

  const node_ops = withErrno({
    getattr(node: FileNode) {
      files.flush();
      const stat = kernel.stat(FS.getPath(node));
      if (!stat) throw new SystemError('ENOENT');
      return attributes(node, stat.size, stat.modifiedAt);
    },
    setattr(node: FileNode, { size, mtime }: { size?: number; mtime?: number | null }) {
      if (size !== undefined) {
        const file = files.add(FS.getPath(node), OPEN.O_WRONLY | (size === 0 ? OPEN.O_TRUNC : 0));
        if (size > 0) file.resize(size);
        files.close(file);
      }
      if (typeof mtime === 'number') kernel.touch(FS.getPath(node), mtime);
    },
    lookup(parent: FileNode, name: string) {
      const own = covered.get(parent)?.[name];
      if (own) return own;
      const found = kernel.stat(pathOf(parent, name));
      if (!found) throw new SystemError('ENOENT');
      return nodeOf(parent, name, found.kind);
    },
    mknod(parent: FileNode, name: string, mode: number) {
      if (FS.isDir(mode)) kernel.makeDirectory(pathOf(parent, name));
      else kernel.write(pathOf(parent, name), new Uint8Array(), {});
      return nodeOf(parent, name, FS.isDir(mode) ? 'directory' : 'file');
    },
    rename(node: FileNode, parent: FileNode, name: string) {
      const [from, to] = [FS.getPath(node), pathOf(parent, name)];
      const replaced = FS.analyzePath(to).object;
      files.unlink(to);
      kernel.move(from, to);
      files.renamed(from, to);
      if (replaced) FS.destroyNode(replaced);
      node.name = name;
    },
    unlink(parent: FileNode, name: string) {
      files.unlink(pathOf(parent, name));
      kernel.remove(pathOf(parent, name));
    },
    rmdir: (parent: FileNode, name: string) => kernel.remove(pathOf(parent, name)),
    readdir: (node: FileNode) => [
      '.',
      '..',
      ...(kernel.list(FS.getPath(node)) ?? []).map(({ name }) => name),
    ],
    symlink() {
      throw new SystemError('EPERM', undefined, NO_LINKS);
    },
  });

  const stream_ops = withErrno({
    open(stream: Stream) {
      const flags = stream.flags & (OPEN.O_WRONLY | OPEN.O_RDWR | OPEN.O_APPEND);
      Object.assign(stream.shared, { file: files.add(FS.getPath(stream.node), flags), users: 1 });
    },
    dup: ({ shared }: Stream) => void shared.users++,
    close: ({ shared }: Stream) => void (--shared.users === 0 && files.close(shared.file)),
    getattr: ({ node, shared: { file } }: Stream) =>
      attributes(node, file.size, kernel.stat(file.path)?.modifiedAt ?? 0),
    setattr: ({ shared }: Stream, { size }: { size?: number }) =>
      void (size !== undefined && shared.file.resize(size)),
    read({ shared }: Stream, memory: Int8Array, offset: number, length: number, position: number) {
      const bytes = shared.file.read(length, position);
      memory.set(bytes, offset);
      return bytes.length;
    },
    write({ shared }: Stream, memory: Int8Array, offset: number, length: number, position: number) {
      shared.file.write(new Uint8Array(memory.buffer, memory.byteOffset + offset, length), position);
      return length;
    },
    llseek(stream: Stream, offset: number, whence: number) {
      const position = offset + (whence === 1 ? stream.position : whence === 2 ? stream.shared.file.size : 0);
      if (position < 0) throw new SystemError('EINVAL');
      return position;
    },
  });

  for (const root of roots) {
    const { contents = {} } = FS.analyzePath(root).object ?? FS.mkdir(root);
    const top = nodeOf(null, '/', 'directory');
    covered.set(top, contents);
    FS.mount({ mount: () => top }, {}, root);
  }
}
