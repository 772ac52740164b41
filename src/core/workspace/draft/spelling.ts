import type { DirectoryEntry } from '@/base/entries';
import { childOf, isInside, segmentsOf } from '@/base/paths';

export const hasTwoForms = (text: string): boolean => text.normalize('NFC') !== text.normalize('NFD');

/** `é` is one character or two, and a lookup of one form misses a name that is stored in the other. */
export class Speller {
  private readonly listings = new Map<string, Promise<DirectoryEntry[] | null>>();

  constructor(private readonly list: (directory: string) => Promise<DirectoryEntry[] | null>) {}

  async spell(path: string): Promise<string> {
    if (!hasTwoForms(path)) return path;
    const [mount = '', ...names] = segmentsOf(path);
    let spelled = `/${mount}`;
    for (const name of names) {
      const entries = hasTwoForms(name) ? ((await this.entriesOf(spelled)) ?? []) : [];
      const alike = entries
        .map((entry) => entry.name)
        .filter((other) => other.normalize() === name.normalize());
      spelled = childOf(spelled, alike.includes(name) ? name : (alike[0] ?? name));
    }
    return spelled;
  }

  /** Something was made or removed at `path`. */
  forget(path: string): void {
    if (!hasTwoForms(path)) return;
    for (const directory of this.listings.keys())
      if (isInside(path, directory)) this.listings.delete(directory);
  }

  private entriesOf(directory: string): Promise<DirectoryEntry[] | null> {
    const entries = this.listings.get(directory) ?? this.list(directory);
    this.listings.set(directory, entries);
    return entries;
  }
}
