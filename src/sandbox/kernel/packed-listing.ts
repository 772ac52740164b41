import type { Entry } from './calls';

/** A directory's entries as one text, which passes between threads far quicker than thousands of objects. */
export type PackedListing = string;

export function pack(entries: Entry[]): PackedListing {
  return entries.map(({ name, kind, link = '' }) => `${kind.charAt(0)}${name}${link}`).join('\0');
}

export function unpack(listing: PackedListing): Entry[] {
  return (listing ? listing.split('\0') : []).map((text) => {
    const kind = text.startsWith('f') ? 'file' : 'directory';
    // A link's target is a whole path, and a name has no slash.
    const slash = text.indexOf('/');
    return slash < 0
      ? { name: text.slice(1), kind }
      : { name: text.slice(1, slash), kind, link: text.slice(slash) };
  });
}
