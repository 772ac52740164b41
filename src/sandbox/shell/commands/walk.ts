import type { Entry } from '@/sandbox/kernel/calls';
import { unpack } from '@/sandbox/kernel/packed-listing';
import { pathOf, statOf } from '@/sandbox/shell/io/files';
import type { Process } from '@/sandbox/shell/program';

/** The path of an entry, spelled as its directory was. */
export function below(directory: string, name: string): string {
  return directory === '' || directory.endsWith('/') ? directory + name : `${directory}/${name}`;
}

/** What an operand is, without following it if it is a link. A slash at its end follows it. */
export async function entryOf(process: Process, name: string): Promise<Entry> {
  const { kind } = await statOf(process, name);
  const link = /(^|\/)\.{0,2}$/.test(name) ? null : await process.kernel.link(pathOf(process, name));
  return { name, kind, link: link ?? undefined };
}

/** Each has its whole spelling as its name. */
export async function entriesOf(process: Process, directory: string): Promise<Entry[]> {
  const entries = (await process.kernel.list(pathOf(process, directory))) ?? [];
  return entries.map((entry) => ({ ...entry, name: below(directory, entry.name) }));
}

/** Gives the entries of a directory by its real path, at once if they are known. */
export type Lister = (real: string) => Promise<Entry[]> | Entry[];

/** For a walk that changes no file. What the kernel knows below `root` comes in one call. */
export async function listerBelow({ kernel }: Process, root: string): Promise<Lister> {
  const known = await kernel.listKnown(root);
  return (real) => {
    const listing = known.get(real);
    return listing === undefined ? kernel.list(real).then((entries) => entries ?? []) : unpack(listing);
  };
}

/** A file that a walk has found, as it is spelled, with the real path of its directory. */
export type Walked = { shown: string; directory: string; entry: Entry };

export const isDirectory = ({ kind, link }: Entry): boolean => kind === 'directory' && !link;

export function lastName(path: string): string {
  const trimmed = path.endsWith('/') ? path.replace(/\/+$/, '') : path;
  return trimmed.slice(trimmed.lastIndexOf('/') + 1) || path.slice(0, 1);
}

export function directoryName(path: string): string {
  return path.replace(/\/*[^/]*\/*$/, '') || (path.startsWith('/') ? '/' : '.');
}

export function relativePath(from: string, to: string): string {
  const [a = [], b = []] = [from, to].map((path) => path.split('/').filter(Boolean));
  while (a.length > 0 && a[0] === b[0]) [a, b].forEach((segments) => segments.shift());
  return [...a.map(() => '..'), ...b].join('/') || '.';
}

/** Package managers make relative links. */
export async function linkText(process: Process, { name, link = '' }: Entry): Promise<string> {
  return relativePath((await statOf(process, directoryName(name))).real, link);
}
