import type { Entry } from '@/sandbox/kernel/calls';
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

export const isDirectory = ({ kind, link }: Entry): boolean => kind === 'directory' && !link;

export function lastName(path: string): string {
  return /([^/]+)\/*$/.exec(path)?.[1] ?? path.slice(0, 1);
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
