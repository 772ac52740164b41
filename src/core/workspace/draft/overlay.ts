import type { DirectoryEntry } from '@/base/entries';
import { ancestorsOf, baseName, childOf, parentOf } from '@/base/paths';
import { DIRECTORY, type Version } from '@/core/workspace/records';

/** Where the disk ignores letter case or Unicode form, paths that are equal in this spelling are one. */
const folded = (path: string): string => path.normalize().toLowerCase();

/** What a draft lays over the disk. A directory needs no version of its own while something drafted is in it. */
export class Overlay {
  readonly versions = new Map<string, Version>();
  private readonly children = new Map<string, Set<string>>();
  private readonly spellings = new Map<string, string>();

  set(path: string, version: Version): void {
    this.versions.set(path, version);
    this.spellings.set(folded(path), path);
    for (let child = path; child !== '/'; child = parentOf(child)) {
      const names = this.children.get(parentOf(child)) ?? new Set();
      if (names.has(baseName(child))) break;
      this.children.set(parentOf(child), names.add(baseName(child)));
    }
  }

  /** Undefined where the disk has the last word. */
  get(path: string): Version | undefined {
    if (this.versions.size === 0) return undefined;
    if (this.holdsSomething(path)) return DIRECTORY;
    const own = this.versions.get(path);
    if (own !== undefined) return own;
    const isCutOff = ancestorsOf(path).some(
      (parent) => this.versions.has(parent) && this.get(parent) !== DIRECTORY,
    );
    return isCutOff ? null : undefined;
  }

  /** Another drafted path that some disks would take for this one. */
  twinOf(path: string): string | undefined {
    const other = this.spellings.get(folded(path));
    return other === path ? undefined : other;
  }

  /** A directory's entries, given those on the disk. Null if it is no directory. */
  list(path: string, onDisk: DirectoryEntry[] | null): DirectoryEntry[] | null {
    const own = this.get(path);
    if (own === undefined ? !onDisk : own !== DIRECTORY) return null;
    const kinds = new Map(onDisk?.map(({ name, kind }) => [name, kind]));
    for (const name of this.children.get(path) ?? []) {
      const version = this.get(childOf(path, name));
      if (version === null) kinds.delete(name);
      else if (version) kinds.set(name, version === DIRECTORY ? 'directory' : 'file');
    }
    return [...kinds].map(([name, kind]) => ({ name, kind }));
  }

  private holdsSomething(directory: string): boolean {
    for (const name of this.children.get(directory) ?? []) {
      const path = childOf(directory, name);
      if (this.versions.get(path) || this.holdsSomething(path)) return true;
    }
    return false;
  }
}
