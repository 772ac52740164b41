import { LRUCache } from 'lru-cache';
import type { Bytes, DirectoryEntry } from '@/base/entries';
import { DeskhandError, hasCode } from '@/base/errors';
import { baseName, childOf, isInside, parentOf } from '@/base/paths';
import type { Entry, FileCalls, FileStat, Found } from './calls';
import { NO_LINKS, SystemError } from './errors';
import { PackageLinks } from './package-links';
import { pack, unpack, type PackedListing } from './packed-listing';
import type { Host } from './protocol';
import { withStandIns, type Storage } from './stand-ins';

const HELD_BYTES = 128 * 1024 * 1024;
const MAX_PATH = 4095;
const MAX_MISSED = 100_000;
const MAX_LINKS = 40;

type Listing = Map<string, Entry>;

/**
 * The files as every process of a command sees them: the host's, and the links that the browser cannot see.
 * What the host has answered is kept, so a command works on one state of the folder.
 */
export class FileSystem {
  /** Paths that were asked for and are not there. */
  readonly missed = new Set<string>();
  /** The date of each file that was written or touched. */
  readonly dates = new Map<string, number>();
  private readonly storage: Storage;
  private readonly links: PackageLinks;
  private readonly stored = new Map<string, Promise<Listing | null>>();
  /** Listings that the host has handed over for a walk, and that nothing here has needed yet. */
  private readonly unopened = new Map<string, PackedListing>();
  private readonly stats = new Map<string, { size: number; modifiedAt: number }>();
  private readonly contents = new LRUCache<string, Bytes | Blob>({
    maxSize: HELD_BYTES,
    sizeCalculation: (content) => (content instanceof Blob ? 1 : content.length + 1),
  });
  /** The date of a file that has none. It differs for each command, so no tool trusts an outdated cache. */
  private startedAt = Date.now();
  private readonly fetching = new Map<string, { before: unknown; content: Promise<Bytes | Blob | null> }>();
  private writing: Promise<unknown> = Promise.resolve();

  readonly calls: FileCalls = {
    find: (path) => this.find(path),
    stat: (path) => this.stat(path),
    list: (path) => this.list(path),
    listKnown: (root) => this.listKnown(root),
    link: async (path) => (await this.entryAt(path))?.link ?? null,
    read: (path, start, end) => this.read(path, start, end),
    readAhead: async (groups) => {
      await Promise.allSettled(groups.map((paths) => this.readFirst(paths)));
    },
    write: (path, bytes, how) => this.inTurn(() => this.write(path, bytes, how)),
    makeDirectory: (path) => this.inTurn(() => this.makeDirectory(path)),
    remove: (path) => this.inTurn(() => this.remove(path)),
    move: (from, to) => this.inTurn(() => this.move(from, to)),
    touch: async (path, modifiedAt) => {
      const stat = await this.stat(path);
      if (!stat) throw new SystemError('ENOENT', path);
      this.stats.set(stat.real, { size: stat.size, modifiedAt });
      this.dates.set(stat.real, modifiedAt);
      this.onChange(stat.real);
    },
  };

  /** `onChange` hears each real path that has changed, once the calls answer in the new way. */
  constructor(
    private readonly host: Host,
    private readonly onChange: (path: string) => void,
  ) {
    this.storage = withStandIns(host);
    this.links = new PackageLinks({
      stored: async (directory) => [...((await this.storedIn(directory))?.values() ?? [])],
      list: this.calls.list,
      read: this.calls.read,
    });
  }

  /** The host has changed files by itself, so what it answered before no longer holds. */
  forget(paths: string[]): void {
    if (paths.length > 0) [this.stored, this.unopened].forEach((listings) => listings.clear());
    for (const path of paths)
      [this.stats, this.contents, this.fetching, this.dates].forEach((known) => known.delete(path));
    paths.forEach(this.onChange);
  }

  /** Asks the host anew for all but installed packages. */
  forgetProject(): void {
    this.startedAt = Date.now();
    for (const kept of [this.stored, this.stats, this.contents])
      for (const path of Array.from(kept.keys())) if (!path.includes('/node_modules')) kept.delete(path);
    ['/', '/tmp', '/.tmp'].forEach(this.onChange);
  }

  private async find(path: string, hops = 0): Promise<Found | null> {
    if (path === '/') return { kind: 'directory', real: path };
    if (path.length > MAX_PATH) return null;
    if (hops > MAX_LINKS) throw new SystemError('ELOOP', path);
    const parent = await this.find(parentOf(path), hops);
    const entry = parent?.kind === 'directory' ? await this.entryIn(parent.real, baseName(path)) : undefined;
    if (parent && !entry && this.missed.size < MAX_MISSED && !path.includes('/node_modules'))
      this.missed.add(childOf(parent.real, baseName(path)));
    if (!parent || !entry) return null;
    return entry.link
      ? this.find(entry.link, hops + 1)
      : { kind: entry.kind, real: childOf(parent.real, entry.name) };
  }

  private async entryAt(path: string): Promise<Entry | undefined> {
    const parent = await this.find(parentOf(path));
    return parent?.kind === 'directory' ? this.entryIn(parent.real, baseName(path)) : undefined;
  }

  private async entryIn(directory: string, name: string): Promise<Entry | undefined> {
    const stored = await this.storedIn(directory);
    const entry =
      stored?.get(name) ?? stored?.get(name.normalize('NFC')) ?? stored?.get(name.normalize('NFD'));
    // pnpm's launchers in `.bin` are shell scripts, and give way to the link. Anywhere else, what is there wins.
    if (entry && baseName(directory) !== '.bin') return entry;
    const link = (await this.links.in(directory, name))?.get(name);
    return link ? { name, kind: baseName(directory) === '.bin' ? 'file' : 'directory', link } : entry;
  }

  private storedIn(directory: string): Promise<Listing | null> {
    let listing = this.stored.get(directory);
    if (!listing) {
      const known = this.unopened.get(directory);
      const entries = known === undefined ? this.storage.list(directory) : Promise.resolve(unpack(known));
      listing = entries.then((all) => all && new Map(all.map((one) => [one.name, one])));
      this.stored.set(directory, listing);
    }
    return listing;
  }

  private async list(path: string): Promise<Entry[] | null> {
    const found = (await this.find(path)) ?? (await this.explainAbsence(path));
    if (found?.kind !== 'directory') return null;
    const { real } = found;
    const [stored, links] = await Promise.all([this.storedIn(real), this.links.in(real)]);
    const listing = new Map(stored);
    for (const name of links?.keys() ?? []) {
      const entry = await this.entryIn(real, name);
      if (entry) listing.set(name, entry);
    }
    return [...listing.values()]
      .filter(({ name }) => !this.storage.isUnlisted(childOf(real, name)))
      .sort((a, b) => (a.name < b.name ? -1 : 1));
  }

  private async listKnown(root: string): Promise<Map<string, PackedListing>> {
    const before = this.writing;
    await before;
    const known = await this.host.listKnown(root);
    if (before !== this.writing) return new Map();
    // What this command has seen already stays as it saw it, and only packages have links.
    const others = [...known.keys()].filter((one) => this.stored.has(one) || one.includes('/node_modules'));
    for (const [directory, listing] of known)
      if (!this.stored.has(directory)) this.unopened.set(directory, listing);
    for (const directory of others) known.set(directory, pack((await this.list(directory)) ?? []));
    return known;
  }

  /** A hidden file is in no listing. Programs that look for one, such as `.env`, must hear that it is absent, and why. */
  private async explainAbsence(path: string): Promise<null> {
    if (
      path.length > MAX_PATH ||
      path.split('/').some((name) => name.length > 85 && new TextEncoder().encode(name).length > 255)
    )
      throw new SystemError('ENAMETOOLONG', path);
    if (path.includes('/node_modules/')) return null;
    await this.storage.stat(path).catch((error: unknown) => {
      if (hasCode(error, 'secret_file')) throw new SystemError('ENOENT', path, error.message);
      if (!hasCode(error, 'blocked_name', 'bad_path', 'path_escape')) throw error;
    });
    return null;
  }

  private async stat(path: string): Promise<FileStat | null> {
    const found = await this.find(path);
    if (!found) return this.explainAbsence(path);
    const known = this.stats.get(found.real);
    if (known || found.kind === 'directory')
      return { ...found, size: 4096, modifiedAt: this.startedAt, ...known };
    const stat = await this.storage.stat(found.real);
    if (stat?.kind !== 'file') return null;
    if (!this.stats.has(found.real))
      this.stats.set(found.real, { size: stat.size, modifiedAt: stat.modifiedAt ?? this.startedAt });
    return this.stat(path);
  }

  private async read(path: string, start?: number, end?: number): Promise<Bytes | null> {
    const found = await this.find(path);
    if (found?.kind !== 'file') return found ? null : this.explainAbsence(path);
    const content = this.contents.get(found.real) ?? (await this.fetch(found.real));
    if (content instanceof Blob) return new Uint8Array(await content.slice(start, end).arrayBuffer());
    return content && start !== undefined ? content.slice(start, end) : (content ?? null);
  }

  private fetch(real: string): Promise<Bytes | Blob | null> {
    const before = this.writing;
    const known = this.fetching.get(real);
    if (known?.before === before) return known.content;
    const content = before
      .then(() => this.storage.read(real))
      .then((fetched) => {
        if (fetched && before === this.writing) this.contents.set(real, fetched);
        return fetched;
      })
      .finally(() => this.fetching.delete(real));
    this.fetching.set(real, { before, content });
    return content;
  }

  private async readFirst(paths: string[]): Promise<Bytes | null> {
    for (const path of paths) if ((await this.find(path))?.kind === 'file') return this.read(path);
    return null;
  }

  /** One change at a time, so that two processes which append to a file lose nothing. */
  private inTurn<T>(change: () => Promise<T>): Promise<T> {
    const done = this.writing.then(change);
    this.writing = done.catch(() => {});
    return done;
  }

  /** Where an entry of this name is, or would be made. */
  private async placeOf(path: string): Promise<string> {
    return (await this.find(path))?.real ?? childOf(await this.placeOf(parentOf(path)), baseName(path));
  }

  private async write(path: string, bytes: Bytes, how: Parameters<Host['write']>[2]): Promise<void> {
    if ((await this.find(path))?.kind === 'directory') throw new SystemError('EISDIR', path);
    const real = await this.placeOf(path);
    const movedFrom = how.movedFrom && (await this.placeOf(how.movedFrom));
    const before = how.append ? ((await this.find(real)) && (await this.stat(real)))?.size : 0;
    await this.storage.write(real, bytes, { append: how.append, movedFrom });
    await this.note(real, 'file');
    const modifiedAt = Date.now();
    this.stats.set(real, { size: (before ?? 0) + bytes.length, modifiedAt });
    this.dates.set(real, modifiedAt);
    if (!how.append) this.contents.set(real, bytes);
    this.onChange(real);
  }

  private async makeDirectory(path: string): Promise<void> {
    const found = await this.find(path);
    if (found?.kind === 'file') throw new SystemError('EEXIST', path);
    if (found) return;
    const real = await this.placeOf(path);
    await this.storage.makeDirectory(real);
    await this.note(real, 'directory');
  }

  private async remove(path: string): Promise<void> {
    if ((await this.entryAt(path))?.link) throw new SystemError('EPERM', path, NO_LINKS);
    const real = await this.placeOf(path);
    if ((await this.find(real))?.kind === 'directory' && (await this.list(real))?.length)
      throw new SystemError('ENOTEMPTY', path);
    await this.storage.remove(real);
    await this.note(real, null);
  }

  private async move(from: string, to: string): Promise<void> {
    const [source, target, parent] = await Promise.all([
      this.stat(from),
      this.find(to),
      this.find(parentOf(to)),
    ]);
    if (!source || !parent) throw new SystemError('ENOENT', from);
    if (source.real === target?.real) return;
    if ((await this.entryAt(from))?.link) throw new SystemError('EPERM', from, NO_LINKS);
    if (isInside(await this.placeOf(to), source.real)) throw new SystemError('EINVAL', from);
    if (target && target.kind !== source.kind)
      throw new SystemError(source.kind === 'file' ? 'EISDIR' : 'ENOTDIR', from);
    if (source.kind === 'file') {
      const bytes = this.contents.get(source.real) ?? (await this.storage.read(source.real));
      if (!(bytes instanceof Uint8Array))
        throw new DeskhandError('file_too_large', `${from} is too large to move.`);
      await this.write(to, bytes, { movedFrom: from });
      await this.calls.touch(to, source.modifiedAt);
    } else {
      if (target && (await this.list(to))?.length) throw new SystemError('ENOTEMPTY', from);
      await this.makeDirectory(to);
      for (const { name } of (await this.list(from)) ?? [])
        await this.move(childOf(from, name), childOf(to, name));
    }
    await this.remove(from);
  }

  /** Brings what is kept in line with a change that the host has accepted. */
  private async note(real: string, kind: DirectoryEntry['kind'] | null): Promise<void> {
    const [parent, name] = [parentOf(real), baseName(real)];
    this.stats.delete(real);
    this.contents.delete(real);
    this.stored.delete(real);
    this.unopened.delete(real);
    if (kind && !(await this.find(parent))) await this.note(parent, 'directory');
    const listing = await this.storedIn(parent);
    if (kind) listing?.set(name, { name, kind });
    else listing?.delete(name);
    this.onChange(real);
  }
}
