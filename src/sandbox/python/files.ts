import { childOf, isInside } from '@/base/paths';
import type { Entry, Self } from '@/sandbox/kernel/calls';
import { NO_LINKS, SystemError } from '@/sandbox/kernel/errors';
import { OPEN, type OpenFile, type OpenFiles } from '@/sandbox/process/open-files';
import { attributesOf, type Emscripten, type Errors, type FileNode, type Stream } from './emscripten';

type FileStream = Stream<{ file: OpenFile; users: number }>;

interface KernelNode extends FileNode {
  children?: Map<string, KernelNode>;
  /** The moment at which the kernel last said that it is there. */
  seenAt?: number;
  /** Emscripten sets the mode of a file right after making it. */
  isNew?: boolean;
}

const TYPES = { file: 0o100000, directory: 0o40000, link: 0o120000 };
const TYPE_BITS = 0o170000;

interface Options {
  self: Self;
  files: OpenFiles;
  errors: Errors;
  /** Changes whenever this process may have learnt that another has changed a file. */
  moment: () => number;
  /** The interpreters of a virtual environment, which are links that the browser cannot see. */
  isInterpreter: (path: string) => boolean;
  /** The shell's commands. */
  commands: () => string[];
  umask: () => number;
  warn: (text: string) => void;
}

/** Shows the kernel's files to Python, and closes the rest of its file system to writes, which would be lost. */
export function mountFiles(emscripten: Emscripten, options: Options): void {
  const { FS } = emscripten;
  const { self, files, errors, moment, isInterpreter, commands, umask, warn } = options;
  const { kernel } = files;
  const pathOf = (parent: FileNode, name: string): string => childOf(FS.getPath(parent), name);
  const isCommandPlace = (path: string): boolean =>
    /^(\/usr)?\/bin$/.test(path) && !self.mounts.some((mount) => isInside(path, mount.path));
  const isProgram = (node: FileNode): boolean =>
    isCommandPlace(FS.getPath(node.parent)) || isInterpreter(FS.getPath(node));

  /** A node that is known already is kept, with its number and its mode. */
  function nodeOf(parent: KernelNode, name: string, kind: keyof typeof TYPES): KernelNode {
    const children = (parent.children ??= new Map());
    let node: KernelNode | undefined = children.get(name);
    if (!node || (node.mode & TYPE_BITS) !== TYPES[kind]) {
      const runs = kind !== 'file' || /^\.?bin$/.test(parent.name);
      node = new FS.FSNode(parent, name, TYPES[kind] | (runs ? 0o755 : 0o644));
      children.set(name, Object.assign(node, { node_ops, stream_ops }));
    }
    return Object.assign(node, { seenAt: moment() });
  }

  function lookup(parent: KernelNode, name: string): FileNode {
    if (!FS.isDir(parent.mode)) throw new SystemError('ENOTDIR');
    if (!(parent.mode & 0o111)) throw new SystemError('EACCES');
    // Python's own files show through a granted folder that has the name of one of its directories.
    if (parent.contents && Object.hasOwn(parent.contents, name)) return parent.contents[name] as FileNode;
    const known = parent.children?.get(name);
    if (known?.seenAt === moment()) return known;
    const path = pathOf(parent, name);
    if (isCommandPlace(path)) return nodeOf(parent, name, 'directory');
    if (isCommandPlace(FS.getPath(parent)) ? commands().includes(name) : isInterpreter(path))
      return nodeOf(parent, name, 'file');
    const found = kernel.find(path);
    if (found) return nodeOf(parent, name, found.real !== path && kernel.link(path) ? 'link' : found.kind);
    parent.children?.delete(name);
    throw new SystemError('ENOENT');
  }

  function setMode(node: KernelNode, mode: number): void {
    const path = FS.getPath(node);
    if (!node.isNew && mode & ~node.mode & 0o111 && !FS.isDir(mode) && !isInside(path, self.scratch))
      warn(`chmod: ${path} stays as it is on the disk, since the browser cannot change permissions.\n`);
    node.mode = node.isNew ? mode & ~umask() : mode;
    node.isNew = false;
  }

  type Changes = { size?: number; mode?: number; mtime?: number | null };

  const node_ops = errors.guard({
    lookup,
    getattr(node: FileNode) {
      const path = FS.getPath(node);
      if (FS.isLink(node.mode) || isProgram(node) || isCommandPlace(path)) return attributesOf(node, 0, 0);
      files.flush();
      const stat = kernel.stat(path);
      if (!stat && !node.contents) throw new SystemError('ENOENT');
      return attributesOf(node, stat?.size ?? 0, stat?.modifiedAt ?? 0);
    },
    setattr(node: FileNode, { size, mode, mtime }: Changes) {
      if (mode !== undefined) setMode(node, mode);
      if (size !== undefined) {
        const file = files.add(FS.getPath(node), OPEN.O_WRONLY | (size === 0 ? OPEN.O_TRUNC : 0));
        if (size > 0) file.resize(size);
        files.close(file);
      }
      if (typeof mtime !== 'number') return;
      files.flush();
      kernel.touch(FS.getPath(node), mtime);
    },
    mknod(parent: KernelNode, name: string, mode: number) {
      const isDirectory = FS.isDir(mode);
      if (isDirectory) kernel.makeDirectory(pathOf(parent, name));
      else if ((mode & TYPE_BITS) === TYPES.file) kernel.write(pathOf(parent, name), new Uint8Array(), {});
      else throw new SystemError('EPERM', undefined, 'The browser cannot make a named pipe or a device.');
      const node = nodeOf(parent, name, isDirectory ? 'directory' : 'file');
      return Object.assign(node, { mode: mode & ~umask(), isNew: !isDirectory });
    },
    rename(node: KernelNode, parent: KernelNode, name: string) {
      const [from, to] = [FS.getPath(node), pathOf(parent, name)];
      files.unlink(to);
      kernel.move(from, to);
      files.renamed(from, to);
      (node.parent as KernelNode).children?.delete(node.name);
      (parent.children ??= new Map()).set(name, Object.assign(node, { name }));
    },
    unlink(parent: KernelNode, name: string) {
      files.unlink(pathOf(parent, name));
      kernel.remove(pathOf(parent, name));
      parent.children?.delete(name);
    },
    rmdir(parent: KernelNode, name: string) {
      kernel.remove(pathOf(parent, name));
      parent.children?.delete(name);
    },
    readdir(node: KernelNode) {
      const path = FS.getPath(node);
      const entries = isCommandPlace(path)
        ? commands().map((name): Entry => ({ name, kind: 'file' }))
        : (kernel.list(path) ?? []);
      for (const { name, kind, link } of entries) nodeOf(node, name, link ? 'link' : kind);
      return ['.', '..', ...entries.map(({ name }) => name)];
    },
    readlink(node: FileNode) {
      const target = FS.isLink(node.mode) && kernel.link(FS.getPath(node));
      if (!target) throw new SystemError('EINVAL');
      return target;
    },
    symlink() {
      throw new SystemError('EPERM', undefined, NO_LINKS);
    },
  });

  const stream_ops = errors.guard({
    open(stream: FileStream) {
      const flags = stream.flags & (OPEN.O_WRONLY | OPEN.O_RDWR | OPEN.O_APPEND);
      const path = FS.getPath(stream.node);
      try {
        const file = files.add(isCommandPlace(path) ? '/' : path, flags);
        Object.assign(stream.shared, { file, users: 1 });
      } catch (error) {
        FS.closeStream(stream.fd);
        throw error;
      }
    },
    dup: ({ shared }: FileStream) => {
      shared.users++;
    },
    close: ({ shared }: FileStream) => {
      if (--shared.users === 0) files.close(shared.file);
    },
    fsync: ({ shared }: FileStream) => (shared.file.save(), 0),
    getattr({ node, shared: { file } }: FileStream) {
      return attributesOf(node, file.size, kernel.stat(file.path)?.modifiedAt ?? 0);
    },
    setattr({ node, shared }: FileStream, { size, mode }: Changes) {
      if (mode !== undefined) setMode(node, mode);
      if (size !== undefined) shared.file.resize(size);
    },
    read({ shared }: FileStream, memory: Int8Array, offset: number, length: number, position: number) {
      const bytes = shared.file.read(length, position);
      memory.set(bytes, offset);
      return bytes.length;
    },
    write({ shared }: FileStream, memory: Int8Array, offset: number, length: number, position: number) {
      shared.file.write(new Uint8Array(memory.buffer, memory.byteOffset + offset, length), position);
      return length;
    },
    llseek(stream: FileStream, offset: number, whence: number) {
      const position = offset + (whence === 1 ? stream.position : whence === 2 ? stream.shared.file.size : 0);
      if (position < 0) throw new SystemError('EINVAL');
      return position;
    },
    mmap({ shared }: FileStream, length: number, position: number) {
      const ptr = emscripten.mmapAlloc(length) >>> 0;
      if (!ptr) throw errors.of('ENODEV');
      emscripten.HEAP8.set(shared.file.read(length, position), ptr);
      return { ptr, allocated: true };
    },
    msync({ shared }: FileStream, bytes: Uint8Array, position: number, length: number) {
      shared.file.write(bytes.subarray(0, length), position);
      return 0;
    },
  });

  // Emscripten would keep each node for good, and never hear of what a child process has removed.
  const { lookupNode, hashAddNode } = FS;
  const top: KernelNode = Object.assign(new FS.FSNode(FS.root, '', FS.root.mode), { mount: {} });
  FS.hashAddNode = (node) => {
    if (node.node_ops !== node_ops) hashAddNode(node);
  };
  FS.lookupNode = (parent, name) =>
    parent.node_ops === node_ops
      ? node_ops.lookup(parent, name)
      : ((parent === FS.root ? top.children?.get(name) : undefined) ?? lookupNode(parent, name));

  const own = FS.root.contents ?? {};
  for (const path of ['/', '/home', '/home/pyodide', '/home/web_user']) FS.chmod(path, 0o555);
  delete own.tmp;
  for (const path of [self.scratch, ...self.mounts.map((mount) => mount.path), '/usr', '/bin']) {
    const name = path.slice(1);
    if (top.children?.has(name)) continue;
    const contents = own[name]?.contents ?? (name === 'usr' ? {} : undefined);
    own[name] = Object.assign(nodeOf(top, name, 'directory'), { parent: FS.root, contents });
  }
}
