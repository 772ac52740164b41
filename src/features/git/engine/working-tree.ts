import './buffer-global';
import { Buffer } from 'buffer';
import ignore from 'ignore';
import { hashBlob } from 'isomorphic-git';
import picomatch from 'picomatch';
import type { Bytes, DirectoryEntry, OpenEntry } from '@/base/entries';
import { hasCode } from '@/base/errors';
import { baseName, childOf, parentOf, relativeTo } from '@/base/paths';
import { decodeText, linesOf } from '@/base/text';
import { walkFiles } from '@/core/workspace/search/walk';
import type { FileSource } from '@/core/workspace/workspace';
import { contentOf, type Side } from './history';
import { readIndex, SUBMODULE, SYMLINK, type Index, type IndexEntry } from './index-file';
import { gitError, nameOf, type Repository } from './repository';

const FILES_AT_ONCE = 64;
const REGULAR = 0o100644;

function once<T>(load: (key: string) => Promise<T>): (key: string) => Promise<T> {
  const known = new Map<string, Promise<T>>();
  return (key) => known.get(key) ?? (known.set(key, load(key)).get(key) as Promise<T>);
}

export interface WorkingTree {
  index: Index;
  /** The index as a set of files, without what is merely intended. */
  staged: Map<string, Side>;
  /** A file as `git add` would store it now, under the chat's draft. */
  current: (name: string) => Promise<Side | undefined>;
  /** The same, for the tracked files that `wanted` picks. */
  tracked: (wanted: (name: string) => boolean) => Promise<Map<string, Side>>;
  /** With the hidden ones, which `selection` leaves out. */
  untracked: () => Promise<string[]>;
}

/** The ids of files that were hashed and need no cleaning. A disk that is watched keeps an unchanged file's `File`. */
const hashed = new WeakMap<Blob, string>();

/** `recalled` takes the listings from memory, which is for showing, and not for a commit. */
export async function openWorkingTree(
  repository: Repository,
  { recalled = false } = {},
): Promise<WorkingTree> {
  const { root, workspace } = repository;
  const [index] = await Promise.all([readIndex(repository), recalled && workspace.revision(root)]);
  const entries = new Map(index.entries.map((entry) => [entry.name, entry]));
  const config = once(repository.config);

  const hiddenIn = new Map<string, DirectoryEntry[]>();
  const listing = once(async (directory): Promise<Map<string, OpenEntry>> => {
    const hidden: DirectoryEntry[] = [];
    hiddenIn.set(directory, hidden);
    const onHidden = (path: string): void => void hidden.push({ name: baseName(path), kind: 'file' });
    const opened = await workspace.openTrue(directory, { recalled, onHidden }).catch((error: unknown) => {
      if (hasCode(error, 'blocked_name')) return null;
      throw error;
    });
    // A Mac may spell a name in another normal form than git does.
    return new Map(opened?.map((entry) => [entry.name.normalize(), entry]));
  });

  const rulesIn = once(async (directory) => {
    if (!(await listing(directory)).has('.gitattributes')) return [];
    const bytes = await workspace.readTrue(childOf(directory, '.gitattributes'));
    return linesOf(bytes ? decodeText(bytes) : '')
      .map((line) => line.trim().split(/\s+/))
      .filter(([pattern]) => pattern && !pattern.startsWith('#'));
  });

  async function attributesOf(path: string, directory = parentOf(path)): Promise<string[]> {
    const own = (await rulesIn(directory)).flatMap(([pattern = '', ...attributes]) =>
      picomatch.isMatch(
        pattern.includes('/') ? relativeTo(directory, path) : baseName(path),
        pattern.replace(/^\//, ''),
        { dot: true },
      )
        ? attributes
        : [],
    );
    return directory === root ? own : [...(await attributesOf(path, parentOf(directory))), ...own];
  }

  /** Turns CRLF into LF wherever git would. */
  async function cleaned(path: string, bytes: Bytes, entry?: IndexEntry): Promise<Bytes> {
    const attributes = await attributesOf(path);
    const filter = attributes.findLast((one) => /^[-!]?filter\b/.test(one));
    if (filter?.startsWith('filter='))
      throw gitError(
        `${path} goes through a git filter (${filter}), which cannot run in the browser. Name other paths.`,
      );
    const text = Buffer.from(bytes).toString('latin1');
    const setting =
      attributes.findLast((one) => /^(-?text|text=auto|binary)$/.test(one)) ??
      (attributes.some((one) => one.startsWith('eol=')) ? 'text' : undefined);
    if (!text.includes('\r\n') || setting === '-text' || setting === 'binary') return bytes;
    if (setting !== 'text') {
      const stored = entry && (await contentOf(repository, entry));
      // The user's global autocrlf is out of reach. It shows in a file that was checked out longer than it is stored.
      const converted = entry && stored && entry.size > stored.length;
      const autocrlf = /^(true|input)$/i.test((await config('core.autocrlf')) ?? '');
      if (!(setting || autocrlf || converted) || /\0|\r(?!\n)/.test(text) || stored?.includes(13))
        return bytes;
    }
    return new Uint8Array(Buffer.from(text.replaceAll('\r\n', '\n'), 'latin1'));
  }

  /** Whether that is known without reading the file. */
  function isUnchanged({ size, modifiedAt, oid }: IndexEntry, file?: OpenEntry): boolean {
    if (file?.kind !== 'file' || !(file.content instanceof File)) return false;
    const { content } = file;
    const untouched =
      content.size === size &&
      Math.abs(content.lastModified - modifiedAt) <= 1 &&
      modifiedAt < index.writtenAt - 1;
    return untouched || hashed.get(content) === oid;
  }

  async function current(name: string): Promise<Side | undefined> {
    const entry = entries.get(name);
    // The browser shows no symlinks, so they count as unchanged.
    if (entry && (entry.assumed || entry.mode === SYMLINK || entry.mode === SUBMODULE)) return entry;
    const path = childOf(root, name);
    const file = (await listing(parentOf(path))).get(baseName(path).normalize());
    if (file?.kind !== 'file') {
      // Nor does it show certain names, and such a file is not deleted.
      return workspace.statTrue(path).then(
        () => undefined,
        (error: unknown) => (hasCode(error, 'blocked_name') ? entry : Promise.reject(error)),
      );
    }
    if (entry && isUnchanged(entry, file)) return entry;
    const { content } = file;
    const listed = content instanceof Blob ? await content.arrayBuffer().catch(() => null) : content;
    // A `File` cannot be read once the file has changed.
    const raw = listed ? new Uint8Array(listed) : await workspace.readTrue(path);
    if (!raw) return undefined;
    if (entry && (await hashBlob({ object: raw })).oid === entry.oid && !raw.includes(13)) {
      if (listed && content instanceof Blob) hashed.set(content, entry.oid);
      return entry;
    }
    const bytes = await cleaned(path, raw, entry);
    // Nor permissions, so a file keeps the mode that git has for it.
    return { oid: (await hashBlob({ object: bytes })).oid, mode: entry?.mode ?? REGULAR, bytes };
  }

  return {
    index,
    staged: new Map([...entries].filter(([, { intended }]) => !intended)),
    current,
    async tracked(wanted) {
      const files = new Map<string, Side>();
      const names: string[] = [];
      const directories = new Map<string, IndexEntry[]>();
      for (const entry of entries.values()) {
        if (!wanted(entry.name)) continue;
        const directory = parentOf(childOf(root, entry.name));
        if (!directories.get(directory)?.push(entry)) directories.set(directory, [entry]);
      }
      await Promise.all(
        [...directories].map(async ([directory, inside]) => {
          const listed = await listing(directory);
          for (const entry of inside) {
            if (isUnchanged(entry, listed.get(baseName(entry.name)))) files.set(entry.name, entry);
            else names.push(entry.name);
          }
        }),
      );
      for (let start = 0; start < names.length; start += FILES_AT_ONCE) {
        const batch = names.slice(start, start + FILES_AT_ONCE);
        for (const [at, side] of (await Promise.all(batch.map(current))).entries())
          if (side) files.set(batch[at] ?? '', side);
      }
      return files;
    },
    async untracked() {
      const known = new Set([...entries.keys()].map((name) => name.normalize()));
      const submodules = index.entries.filter(({ mode }) => mode === SUBMODULE).map(({ name }) => `${name}/`);
      const files: FileSource = {
        stat: (path) => workspace.statTrue(path),
        read: (path) => workspace.readTrue(path),
        list: async (path) => [...(await listing(path)).values(), ...(hiddenIn.get(path) ?? [])],
      };
      const [paths, rules] = await Promise.all([walkFiles(files, root), repository.text('info/exclude')]);
      const excluded = ignore({ ignorecase: false, allowRelativePaths: true }).add(rules ?? '');
      return paths
        .map((path) => nameOf(repository, path))
        .filter(
          (name) =>
            !known.has(name.normalize()) &&
            !excluded.ignores(name) &&
            !submodules.some((one) => name.startsWith(one)),
        );
    },
  };
}
