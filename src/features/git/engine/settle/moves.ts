import type { Ref } from 'just-git';
import { hashOf } from '@/core/workspace/blobs';
import type { RefMove } from '@/features/git/contract';
import { gitError } from '@/features/git/engine/errors';
import type { Repository } from '@/features/git/engine/repository';
import { parseHeaded, short, subjectOf } from '@/features/git/engine/store/formats';
import { decode, encode } from '@/features/git/engine/store/git-files';
import { GitFiles } from '@/features/git/engine/store/git-files';
import { HEADS, Refs, shortRef } from '@/features/git/engine/store/refs';

const contentOf = (ref: Ref | null): string | null => ref && (ref.type === 'direct' ? ref.hash : ref.target);

/** A stash's message names a commit, which this call may have made. */
const withoutIds = (text: string): string => text.replace(/\b[\da-f]{7,40}\b/g, '…');

/** The call runs again after an approval, and its commits then get other dates and ids. This stays the same. */
export function timeless(repository: Repository, oid: string): unknown {
  const object = repository.session.made.get(oid);
  if (object?.type !== 'commit' && object?.type !== 'tag') return oid;
  const { all, message } = parseHeaded(object.content);
  const inner = [...all('parent'), ...all('object')].map((one) => timeless(repository, one));
  return [all('tree'), all('author').map((line) => line.replace(/>.*/, '')), withoutIds(message), inner];
}

/** A commit as a card names it. One that does not exist yet has no id. */
export async function labelOf(repository: Repository, oid: string): Promise<string> {
  const { type, content } = await repository.objects.read(oid);
  const subject = type === 'commit' || type === 'tag' ? subjectOf(parseHeaded(content).message) : '';
  return repository.session.made.has(oid) ? withoutIds(subject) : `${short(oid)} ${subject}`;
}

export async function fingerprintOf(value: unknown): Promise<string> {
  return (await hashOf(encode(JSON.stringify(value)))).slice(0, 16);
}

export interface Moved {
  ref: string;
  /** An object's id, or the name of another ref. */
  from: string | null;
  to: string | null;
}

/** The refs that the command has changed. Dropping an older stash changes only a reflog, and counts too. */
export async function movedBy({ refs, files }: Repository): Promise<Moved[]> {
  const moved: Moved[] = [];
  for (const [ref, before] of refs.touched) {
    const [from, to] = [contentOf(before), contentOf(await refs.readRef(ref))];
    if (from !== to && ref !== 'ORIG_HEAD' && ref !== 'refs/stash') moved.push({ ref, from, to });
  }
  if (!files.written.has('logs/refs/stash')) return moved;
  const stashes = async (when: 'before' | 'read'): Promise<string[]> =>
    decode((await files[when]('logs/refs/stash')) ?? new Uint8Array()).match(/(?<=^\w{40} )\w{40}/gm) ?? [];
  const [before, after] = [await stashes('before'), await stashes('read')];
  for (const from of before)
    if (!after.includes(from) || !after.splice(after.indexOf(from), 1))
      moved.push({ ref: 'refs/stash', from, to: null });
  return [...moved, ...after.map((to) => ({ ref: 'refs/stash', from: null, to }))];
}

export function describeMoves(repository: Repository, moved: Moved[]): Promise<RefMove[]> {
  const label = async (content: string | null): Promise<string | null> =>
    content && (content.startsWith('refs/') ? shortRef(content) : labelOf(repository, content));
  return Promise.all(
    moved.map(async ({ ref, from, to }) => ({ ref, from: await label(from), to: await label(to) })),
  );
}

/** The refs as they were before the command. */
export function refsBefore({ disk, files, session }: Repository): Refs {
  return new Refs(new GitFiles(disk, files.gitdir, session.rehearsed));
}

/** What git would refuse, and what would clash on a disk that ignores letter case. */
export async function assertMovable(repository: Repository, moved: Moved[]): Promise<void> {
  const { refs, files } = repository;
  const created = moved.filter(({ ref, from, to }) => !from && to && /^refs\/(heads|tags)\//.test(ref));
  const names =
    created.length > 0 ? [...(await refsBefore(repository).listRefs()), ...(await refs.listRefs())] : [];
  for (const { ref } of created) {
    const own = `${ref}/`.toLowerCase();
    const clash = names.find(
      ({ name }) =>
        name !== ref && (own.startsWith(`${name}/`.toLowerCase()) || name.toLowerCase().startsWith(own)),
    );
    if (clash)
      throw gitError(
        `${shortRef(clash.name)} exists already, so there can be no ${shortRef(ref)}. Pick another name.`,
      );
  }
  for (const { name } of await files.list('worktrees')) {
    const taken = /^ref: (.+)/.exec((await files.text(`worktrees/${name}/HEAD`)) ?? '')?.[1];
    if (moved.some(({ ref, to }) => ref === taken || (ref === 'HEAD' && to === taken)))
      throw gitError(`'${taken?.replace(HEADS, '')}' is already checked out in the worktree ${name}.`);
  }
}
