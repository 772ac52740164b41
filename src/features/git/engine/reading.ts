import './buffer-global';
import { listRefs } from 'isomorphic-git';
import { decodeText, isBinary } from '@/base/text';
import { hiddenNotice } from '@/core/workspace/veil/hidden';
import { formatCommit, formatDifferences, letterOf, short, subjectOf, type Format } from './format';
import {
  branchOf,
  byName,
  commitAt,
  commitsOf,
  compareFiles,
  compareTrees,
  contentOf,
  filesAt,
  headOf,
  type Commit,
  type Difference,
} from './history';
import { readIndex } from './index-file';
import { gitError, nameOf, selection, type Repository } from './repository';
import { openWorkingTree } from './working-tree';

export { openRepository } from './repository';

/** A filter reads each commit that it passes, so it stops here. */
const MAX_SEARCHED = 5000;

interface Picked {
  paths?: string[];
}

interface Shown extends Picked {
  revision?: string;
  format?: Format;
  template?: string;
}

const lines = (all: string[]): string => all.map((line) => `${line}\n`).join('');

/** As `git status --porcelain` prints it. */
export async function status(
  repository: Repository,
  { paths, branch = true }: Picked & { branch?: boolean },
): Promise<string> {
  const hidden = new Set<string>();
  const wanted = selection(repository, paths, (name) => hidden.add(name));
  const [opening, resolving] = [openWorkingTree(repository, { recalled: true }), headOf(repository)];
  const [tree, tracked, others, head, committed, current] = await Promise.all([
    opening,
    opening.then((opened) => opened.tracked(wanted)),
    opening.then((opened) => opened.untracked()),
    resolving,
    resolving.then((commit) => filesAt(repository, commit)),
    branchOf(repository),
  ]);
  const staged = compareFiles(committed, tree.staged).filter(({ name }) => wanted(name));
  const unstaged = compareFiles(tree.staged, tracked).filter(({ name }) => wanted(name));

  const rows = new Map<string, { name: string; index: string; disk: string; from?: string }>();
  for (const one of staged) rows.set(one.name, { name: one.name, index: letterOf(one), disk: ' ' });
  for (const one of unstaged)
    rows.set(one.name, { name: one.name, index: ' ', ...rows.get(one.name), disk: letterOf(one) });
  const deleted = new Map(
    staged.filter(({ after }) => !after).map(({ name, before }) => [before?.oid, name]),
  );
  for (const { name, after } of staged.filter(({ before }) => !before)) {
    const from = deleted.get(after?.oid);
    if (from && rows.delete(from)) rows.set(name, { name, disk: ' ', ...rows.get(name), index: 'R', from });
  }
  for (const { name, stage } of tree.index.entries)
    if (stage > 0 && wanted(name)) rows.set(name, { name, index: 'U', disk: 'U' });

  // A directory that holds no tracked file is named once.
  const above = (name: string): string[] =>
    [...name.matchAll(/\//g)].map(({ index }) => name.slice(0, index + 1));
  const directories = new Set(tree.index.entries.map(({ name }) => name.slice(0, name.lastIndexOf('/') + 1)));
  const known = new Set([...directories].flatMap(above));
  const untracked = others.filter(wanted).map((name) => above(name).find((one) => !known.has(one)) ?? name);

  return lines([
    ...(branch ? [`## ${head ? '' : 'No commits yet on '}${current ?? 'HEAD (no branch)'}`] : []),
    ...[...rows.values()]
      .sort(byName)
      .map(({ name, index, disk, from }) => `${index}${disk} ${from ? `${from} -> ` : ''}${name}`),
    ...[...new Set(untracked)].sort().map((name) => `?? ${name}`),
    ...hiddenNotice(hidden.size).map((notice) => `[${notice}]`),
  ]);
}

export async function files(repository: Repository, { paths }: Picked): Promise<string> {
  return lines(
    (await readIndex(repository)).entries.map(({ name }) => name).filter(selection(repository, paths)),
  );
}

export async function diff(
  repository: Repository,
  request: Picked & { from?: string; to?: string; staged?: boolean; format?: Format; context?: number },
): Promise<string> {
  const wanted = selection(repository, request.paths);
  const [from, to] = await Promise.all(
    [request.from, request.to].map(async (one) => one && (await commitAt(repository, one)).oid),
  );
  let differences: Difference[];
  if (to) differences = await compareTrees(repository, from ?? (await headOf(repository)), to);
  else {
    const tree = await openWorkingTree(repository, { recalled: true });
    const before =
      from || request.staged ? await filesAt(repository, from ?? (await headOf(repository))) : tree.staged;
    differences = compareFiles(before, request.staged ? tree.staged : await tree.tracked(wanted));
  }
  return formatDifferences(
    repository,
    differences.filter(({ name }) => wanted(name)),
    request.format ?? 'patch',
    request.context,
  );
}

async function changesOf(
  repository: Repository,
  { oid, commit }: Commit,
  paths?: string[],
): Promise<Difference[]> {
  const wanted = selection(repository, paths);
  const shallow = (await repository.text('shallow'))?.includes(oid);
  return (await compareTrees(repository, shallow ? null : commit.parent[0], oid)).filter(({ name }) =>
    wanted(name),
  );
}

export async function log(
  repository: Repository,
  request: Shown & { limit?: number; author?: string; grep?: string },
): Promise<string> {
  const { revision = 'HEAD', paths = [], format = 'none', limit = 20, author = '', grep = '' } = request;
  if (revision === 'HEAD' && !(await headOf(repository))) return 'There are no commits yet.\n';
  const has = (text: string, part: string): boolean => text.toLowerCase().includes(part.toLowerCase());
  let [text, shown, searched] = ['', 0, 0];
  for await (const one of commitsOf(repository, revision)) {
    if (shown >= limit)
      return request.limit ? text : `${text}[The newest ${limit}. Ask for more with a limit.]\n`;
    if (++searched > MAX_SEARCHED) return `${text}[Only the newest ${MAX_SEARCHED} commits were searched.]\n`;
    const { message, parent, author: by } = one.commit;
    if (!has(`${by.name} <${by.email}>`, author) || !has(message, grep)) continue;
    // As in git, a merge has no changes of its own.
    const changes =
      parent.length < 2 && (paths.length > 0 || format !== 'none')
        ? await changesOf(repository, one, paths)
        : [];
    if (paths.length > 0 && changes.length === 0) continue;
    text += formatCommit(one, request.template) + (await formatDifferences(repository, changes, format));
    shown++;
  }
  return text;
}

export async function show(
  repository: Repository,
  { revision = 'HEAD', paths, format = 'patch', template }: Shown,
): Promise<string> {
  const [, name, path] = /^([^:]*)(?::(.*))?$/s.exec(revision) ?? [];
  const commit = await commitAt(repository, name || 'HEAD');
  if (path === undefined)
    return (
      formatCommit(commit, template) +
      (await formatDifferences(repository, await changesOf(repository, commit, paths), format))
    );
  const whole = repository.workspace.resolve(`${repository.root}/${path}`);
  // Refuses a secret, which is as secret in an old version.
  await repository.workspace.statTrue(whole);
  const file = (await filesAt(repository, commit.oid)).get(nameOf(repository, whole));
  if (!file) throw gitError(`${short(commit.oid)} has no file ${path}.`);
  const text = decodeText(await contentOf(repository, file));
  if (isBinary(text) || text.includes('\uFFFD')) throw gitError(`${path} is not UTF-8 text in that commit.`);
  return repository.cover(text);
}

export async function branches(
  repository: Repository,
  { remote, current: alone }: { remote?: boolean; current?: boolean },
): Promise<string> {
  const current = await branchOf(repository);
  if (alone) return lines(current ? [current] : []);
  const under = (kind: string): Promise<string[]> =>
    listRefs({ ...repository.git, filepath: `refs/${kind}` });
  const names = [
    ...(await under('heads')),
    ...(remote ? await under('remotes') : []).map((name) => `remotes/${name}`),
  ];
  return lines(names.map((name) => `${name === current ? '*' : ' '} ${name}`));
}

export interface CommitSummary {
  oid: string;
  subject: string;
  author: string;
  at: number;
}

export async function recentCommits(repository: Repository, limit: number): Promise<CommitSummary[]> {
  const found: CommitSummary[] = [];
  for await (const one of (await headOf(repository)) ? commitsOf(repository, 'HEAD') : []) {
    const { name, timestamp } = one.commit.author;
    if (found.push({ oid: one.oid, subject: subjectOf(one), author: name, at: timestamp * 1000 }) >= limit)
      break;
  }
  return found;
}
