import { Buffer } from 'buffer';
import type { Bytes, OpenEntry } from '@/base/entries';
import { childOf } from '@/base/paths';
import { readNow, sizeOf, type Effects } from '@/sandbox/kernel/listings';

/** What we use of Emscripten's in-memory file system. */
interface MemoryNode {
  mode: number;
  usedBytes: number;
  mtime: number;
  contents: Bytes | Record<string, MemoryNode> | null;
  stream_ops: Record<'read' | 'write' | 'mmap', (...args: unknown[]) => unknown>;
}

export interface MemoryFiles {
  lookupPath: (path: string) => { node: MemoryNode };
  analyzePath: (path: string) => { exists: boolean };
  mkdir: (path: string) => MemoryNode;
  create: (path: string) => MemoryNode;
  isDir: (mode: number) => boolean;
  isFile: (mode: number) => boolean;
  ErrnoError: new (errno: number) => Error;
}

const EIO = 29;

/** Shows the chat's files to Python as nodes whose bytes load on first use, and finds what it did to them. */
export class PythonFiles {
  /** The files whose old bytes the program read, moved or added to. */
  readonly looked = new Set<string>();
  private readonly given = new Map<MemoryNode, { path: string; original?: Bytes }>();
  /** Python's own files, where a granted folder has the name of one of its directories. */
  private readonly foreign = new Set<MemoryNode>();

  constructor(private readonly fs: MemoryFiles) {}

  add(directory: string, entries: OpenEntry[]): void {
    const { fs } = this;
    for (const entry of entries) {
      const path = childOf(directory, entry.name);
      if (fs.analyzePath(path).exists) {
        if (directory === '/')
          for (const node of Object.values(this.childrenOf(fs.lookupPath(path).node))) this.foreign.add(node);
      } else if (entry.kind === 'directory') this.given.set(fs.mkdir(path), { path });
      else this.addFile(path, entry.content);
    }
  }

  effects(roots: string[]): Effects {
    const effects: Effects = new Map([...this.given.values()].map(({ path }) => [path, null]));
    const visit = (path: string, node: MemoryNode): void => {
      if (this.foreign.has(node)) return;
      const given = this.given.get(node);
      const stayed = given?.path === path;
      if (this.fs.isDir(node.mode)) {
        if (stayed) effects.delete(path);
        else effects.set(path, 'directory');
        for (const [name, child] of Object.entries(this.childrenOf(node))) visit(childOf(path, name), child);
      } else if (!this.fs.isFile(node.mode))
        throw new Error(`${path} is a link, which the browser cannot make.`);
      else if (stayed && !given.original) effects.delete(path);
      else {
        const bytes = new Uint8Array((node.contents as Bytes | null)?.subarray(0, node.usedBytes) ?? []);
        if (stayed && given.original && Buffer.from(bytes.buffer).equals(Buffer.from(given.original)))
          effects.delete(path);
        else effects.set(path, { bytes, movedFrom: stayed ? undefined : given?.path });
        if (given && !stayed) this.looked.add(given.path);
      }
    };
    for (const root of roots) {
      if (this.fs.analyzePath(root).exists) visit(root, this.fs.lookupPath(root).node);
      effects.delete(root);
    }
    return effects;
  }

  private childrenOf(directory: MemoryNode): Record<string, MemoryNode> {
    return directory.contents as Record<string, MemoryNode>;
  }

  private addFile(path: string, content: Blob | Bytes): void {
    const node = this.fs.create(path);
    const given: { path: string; original?: Bytes } = { path };
    this.given.set(node, given);
    const settle = (value: unknown): unknown =>
      Object.defineProperty(node, 'contents', { value, writable: true });
    node.usedBytes = sizeOf(content);
    if (content instanceof File) node.mtime = content.lastModified;
    // Opening a file to overwrite it loads it too, so the loading says nothing. Reading, or writing past the start, does.
    const calls = node.stream_ops;
    let isIntact = true;
    const using =
      (name: keyof typeof calls) =>
      (...args: unknown[]): unknown => {
        isIntact &&= node.usedBytes === sizeOf(content);
        if (isIntact) this.looked.add(path);
        isIntact &&= name !== 'write';
        return calls[name](...args);
      };
    node.stream_ops = { ...calls, read: using('read'), write: using('write'), mmap: using('mmap') };
    const load = (): Bytes => {
      try {
        return (given.original = readNow(content));
      } catch {
        // It changed on disk meanwhile. Any other kind of error would bring the interpreter down.
        throw new this.fs.ErrnoError(EIO);
      }
    };
    Object.defineProperty(node, 'contents', {
      configurable: true,
      get() {
        settle(load().slice());
        return node.contents;
      },
      set(value) {
        load();
        settle(value);
      },
    });
  }
}
