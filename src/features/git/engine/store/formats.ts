import { Buffer } from 'buffer';
import { decode } from './git-files';

export const REGULAR = 0o100644;
export const EXECUTABLE = 0o100755;
export const SYMLINK = 0o120000;
export const SUBMODULE = 0o160000;
export const TREE = 0o40000;

export const NO_OBJECT = '0'.repeat(40);

export const short = (oid: string): string => oid.slice(0, 7);

/** A file or a directory as git has it. */
export interface Stored {
  oid: string;
  mode: number;
}

export interface TreeEntry extends Stored {
  name: string;
  /** The name's own bytes, which may be no UTF-8. */
  rawName?: Buffer;
}

export interface Person {
  name: string;
  email: string;
  /** In seconds. */
  time: number;
  /** Such as `+0200`. */
  zone: string;
}

export interface Commit {
  oid: string;
  tree: string;
  parents: string[];
  author: Person;
  committer: Person;
  message: string;
  signature?: string;
}

export function parseTree(content: Uint8Array): TreeEntry[] {
  const data = Buffer.from(content.buffer, content.byteOffset, content.length);
  const entries: TreeEntry[] = [];
  for (let at = 0; at < data.length;) {
    const [space, end] = [content.indexOf(32, at), content.indexOf(0, at)];
    if (end < 0) break;
    const rawName = data.subarray(space + 1, end);
    const mode = parseInt(data.toString('latin1', at, space), 8);
    entries.push({
      name: rawName.toString(),
      rawName,
      mode,
      oid: data.toString('hex', end + 1, (at = end + 21)),
    });
  }
  return entries;
}

export function formatTree(entries: TreeEntry[]): Uint8Array {
  const sorted = entries
    .map(({ name, rawName = Buffer.from(name), mode, oid }) => ({
      key: mode === TREE ? Buffer.concat([rawName, Buffer.from('/')]) : rawName,
      pieces: [Buffer.from(`${mode.toString(8)} `), rawName, Buffer.from(`00${oid}`, 'hex')],
    }))
    .sort((a, b) => a.key.compare(b.key));
  return Buffer.concat(sorted.flatMap(({ pieces }) => pieces));
}

/** The headers and the message of a commit or a tag. */
export function parseHeaded(content: Uint8Array): { all: (key: string) => string[]; message: string } {
  const text = decode(content);
  const end = `${text}\n\n`.indexOf('\n\n');
  const headers = text.slice(0, end).split(/\n(?! )/);
  return {
    all: (key) =>
      headers
        .filter((header) => header.startsWith(`${key} `))
        .map((header) => header.slice(key.length + 1).replaceAll('\n ', '\n')),
    message: text.slice(end + 2),
  };
}

export function parsePerson(line = ''): Person {
  const [, name = '', email = '', time = '0', zone = '+0000'] =
    /^([^<]*)<([^>]*)>(?: (\d+) ([+-]\d{4}))?/.exec(line) ?? [];
  return { name: name.trim(), email, time: Number(time), zone };
}

export function formatPerson({ name, email, time, zone }: Person): string {
  return `${name} <${email}> ${time} ${zone}`;
}

export function parseCommit(oid: string, content: Uint8Array): Commit {
  const { all, message } = parseHeaded(content);
  const [author, committer] = [parsePerson(all('author')[0]), parsePerson(all('committer')[0])];
  const signature = all('gpgsig')[0];
  return { oid, tree: all('tree')[0] ?? '', parents: all('parent'), author, committer, message, signature };
}

export function formatCommit({ tree, parents, author, committer, message }: Omit<Commit, 'oid'>): Uint8Array {
  const headers = [
    `tree ${tree}`,
    ...parents.map((parent) => `parent ${parent}`),
    `author ${formatPerson(author)}`,
    `committer ${formatPerson(committer)}`,
  ];
  return Buffer.from(`${headers.join('\n')}\n\n${message}`);
}

export function subjectOf(message: string): string {
  return (message.trim().split(/\n\s*\n/)[0] ?? '').replace(/\s*\n/g, ' ');
}

/** `minutes` are east of Greenwich. */
export function zoneOf(minutes: number): string {
  const digits = Math.floor(Math.abs(minutes) / 60) * 100 + (Math.abs(minutes) % 60);
  return `${minutes < 0 ? '-' : '+'}${String(digits).padStart(4, '0')}`;
}

/** The time on the person's own clock, as `2024-01-10T12:00:00+01:00`. */
export function isoDateOf({ time, zone }: Pick<Person, 'time' | 'zone'>): string {
  const minutes = Math.trunc(Number(zone) / 100) * 60 + (Number(zone) % 100);
  return `${new Date((time + minutes * 60) * 1000).toISOString().slice(0, 19)}${zone.slice(0, 3)}:${zone.slice(3)}`;
}
