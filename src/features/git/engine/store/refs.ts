import type { Ref, RefEntry, RefStore } from 'just-git';
import { gitError } from '@/features/git/engine/errors';
import { formatPerson, NO_OBJECT, type Person } from './formats';
import { decode, type GitFiles } from './git-files';

export const HEADS = 'refs/heads/';
const MAX_HOPS = 5;

export function isRefName(name: string): boolean {
  return name !== '' && !/[\p{Cc} ~^:?*[\\]|\.\.|@\{|^[-/]|\/\/|(^|\/)\.|(\.lock|[./])$|\.lock\//u.test(name);
}

/** Any other name would be some other file of `.git`. */
const isRefFile = (name: string): boolean => /^[A-Z_]*HEAD$|^refs\//.test(name) && isRefName(name);

export function shortRef(name: string): string {
  return name.replace(/^refs\/(heads\/|tags\/|remotes\/)?/, '');
}

/** Loose and packed refs. Writes go to `files`, and so stay in memory. */
export class Refs implements RefStore {
  /** Each ref that was written, with the content that it had. */
  readonly touched = new Map<string, Ref | null>();
  private parsed: { bytes: Uint8Array | null; refs: Map<string, string> } | undefined;

  constructor(private readonly files: GitFiles) {}

  async readRef(name: string): Promise<Ref | null> {
    if (!isRefFile(name)) return null;
    const text = await this.files.text(name);
    const target = /^ref: (.+)/.exec(text ?? '')?.[1];
    if (target) return { type: 'symbolic', target };
    // FETCH_HEAD has more after its first name.
    const hash = /^[\da-f]{40}/.exec(text ?? '')?.[0] ?? (await this.packed()).get(name);
    return hash ? { type: 'direct', hash } : null;
  }

  async resolve(name: string, hops = 0): Promise<string | null> {
    const ref = hops < MAX_HOPS ? await this.readRef(name) : null;
    return ref?.type === 'symbolic' ? this.resolve(ref.target, hops + 1) : (ref?.hash ?? null);
  }

  /** Null when HEAD is detached. */
  async branch(): Promise<string | null> {
    const head = await this.readRef('HEAD');
    return head?.type === 'symbolic' ? head.target.replace(HEADS, '') : null;
  }

  async writeRef(name: string, ref: Ref | string): Promise<void> {
    if (!isRefFile(name) || name === `${HEADS}HEAD`)
      throw gitError(`'${shortRef(name)}' is not a valid name for a branch or a tag.`);
    await this.touch(name);
    const content = typeof ref === 'string' ? ref : ref.type === 'direct' ? ref.hash : `ref: ${ref.target}`;
    this.files.write(name, `${content}\n`);
  }

  async deleteRef(name: string): Promise<void> {
    if (!(await this.readRef(name))) return;
    await this.touch(name);
    this.files.write(name, null);
    if (!(await this.packed()).has(name)) return;
    const entries = (await this.files.text('packed-refs'))?.split(/(?<=\n)(?!\^)/) ?? [];
    const kept = entries.filter((entry) => entry.split('\n')[0]?.slice(41) !== name);
    this.files.write('packed-refs', kept.join(''));
  }

  async listRefs(prefix = 'refs'): Promise<RefEntry[]> {
    const directory = prefix.replace(/\/$/, '');
    const [loose, packed] = await Promise.all([this.files.below(directory), this.packed()]);
    const refs = new Map<string, string | null>(
      [...packed].filter(([name]) => name.startsWith(`${directory}/`)),
    );
    await Promise.all(loose.map(async (name) => refs.set(name, await this.resolve(name))));
    return [...refs]
      .flatMap(([name, hash]) => (hash ? [{ name, hash }] : []))
      .sort((a, b) => (a.name < b.name ? -1 : 1));
  }

  async compareAndSwapRef(name: string, expected: string | null, ref: Ref | null): Promise<boolean> {
    if ((await this.resolve(name)) !== expected) return false;
    await (ref ? this.writeRef(name, ref) : this.deleteRef(name));
    return true;
  }

  /** Points a ref at an object, and notes that in its reflog and in those of `alsoLogged`. */
  async move(name: string, to: string, by: Person, note: string, alsoLogged: string[] = []): Promise<void> {
    const line = `${(await this.resolve(name)) ?? NO_OBJECT} ${to} ${formatPerson(by)}\t${note}\n`;
    await this.writeRef(name, to);
    for (const one of name.startsWith('refs/tags/') ? [] : new Set([name, ...alsoLogged]))
      this.files.write(`logs/${one}`, ((await this.files.text(`logs/${one}`)) ?? '') + line);
  }

  /** What a ref has pointed at, newest first, each with its note. */
  async log(name: string): Promise<{ oid: string; note: string }[]> {
    const text = isRefFile(name) ? await this.files.text(`logs/${name}`) : null;
    const lines = text?.split('\n').filter(Boolean) ?? [];
    return lines.map((line) => ({ oid: line.slice(41, 81), note: line.split('\t')[1] ?? '' })).toReversed();
  }

  private async touch(name: string): Promise<void> {
    if (!this.touched.has(name)) this.touched.set(name, await this.readRef(name));
  }

  private async packed(): Promise<Map<string, string>> {
    const bytes = await this.files.read('packed-refs');
    if (this.parsed?.bytes !== bytes) {
      const lines = (bytes ? decode(bytes) : '').matchAll(/^([\da-f]{40}) (.+)/gm);
      this.parsed = { bytes, refs: new Map([...lines].map(([, oid = '', name = '']) => [name, oid])) };
    }
    return this.parsed.refs;
  }
}
