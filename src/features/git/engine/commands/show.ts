import { gitError } from '@/features/git/engine/errors';
import { entryAt, readCommit, readTree } from '@/features/git/engine/history';
import { nameFrom, pathspecOf, splitOperands, type Pathspec } from '@/features/git/engine/pathspec';
import {
  formatDate,
  isPreset,
  joinCommits,
  PRETTY_OPTIONS,
  prettyOf,
  printCommit,
} from '@/features/git/engine/print/commits';
import {
  asksForChanges,
  changesOf,
  commitOf,
  DIFF_OPTIONS,
  printChanges,
} from '@/features/git/engine/print/differences';
import { covered, openScratch } from '@/features/git/engine/print/scratch';
import {
  isHidden,
  lines,
  pathOf,
  printed,
  type Printed,
  type Repository,
} from '@/features/git/engine/repository';
import { commitAt, resolve, splitRange, unknownRevision } from '@/features/git/engine/revisions';
import { parseHeaded, parsePerson, TREE, type Commit } from '@/features/git/engine/store/formats';
import { decode } from '@/features/git/engine/store/git-files';
import { stageOf } from '@/features/git/engine/tree/stage';
import { parseOptions } from '@/sandbox/shell/program';
import { changedIn } from './log';

/** `commit:path`, or `:path` and `:2:path` for the index. */
export async function showFile(repository: Repository, written: string): Promise<string> {
  const [, revision = '', stage = '0', typed = ''] =
    /^([^:]*):(?:(?<=^:)([0-3]):)?(.*)$/s.exec(written) ?? [];
  const name = nameFrom(
    repository,
    typed.replace(/^\//, ''),
    /^\.\.?(\/|$)/.test(typed) ? repository.prefix : '',
  );
  // This refuses a secret, which is as secret in an old version.
  if (isHidden(repository, name)) await repository.workspace.statTrue(pathOf(repository, name));
  const entry = revision
    ? await entryAt(repository, (await commitAt(repository, revision)).oid, name)
    : (await stageOf(repository)).entries.get(name)?.find((one) => one.stage === Number(stage));
  if (!entry) throw gitError(`path '${typed}' does not exist in ${revision ? `'${revision}'` : 'the index'}`);
  if (entry.mode === TREE) {
    const inside = (await readTree(repository, entry.oid)).filter(
      (one) => !isHidden(repository, `${name}/${one.name}`.replace(/^\//, '')),
    );
    return `tree ${written}\n\n${lines(inside.map((one) => one.name + (one.mode === TREE ? '/' : '')))}`;
  }
  const text = decode(await covered(repository, (await repository.objects.read(entry.oid)).content));
  if (/[\0\uFFFD]/.test(text))
    throw gitError(`${typed} is not UTF-8 text there. git restore --source can bring it back.`);
  return text;
}

/** What a merge has that none of its parents had. */
async function combinedPatch(repository: Repository, commit: Commit, paths: Pathspec): Promise<string> {
  const sides = await Promise.all(
    commit.parents.map((parent) => changedIn(repository, commit, paths, parent)),
  );
  const own = (sides[0] ?? []).filter(({ name }) =>
    sides.every((side) => side.some((one) => one.name === name)),
  );
  if (own.length === 0) return '';
  const scratch = openScratch(repository);
  const parents = await Promise.all(
    sides.map((side) =>
      commitOf(
        repository,
        scratch,
        own.map(({ name }) => [name, side.find((one) => one.name === name)?.before]),
      ),
    ),
  );
  const merge = await commitOf(
    repository,
    scratch,
    own.map(({ name, after }) => [name, after]),
    parents,
  );
  return /^diff --cc[^]*/m.exec(await scratch.print(['show', merge]))?.[0] ?? '';
}

export async function show(repository: Repository, args: string[]): Promise<Printed> {
  const options = parseOptions(
    args.filter((arg) => arg !== '-1'),
    `${PRETTY_OPTIONS} ${DIFF_OPTIONS} quiet|q`,
  );
  const named = options.operands.slice(0, options.dashes);
  if (named.length > 0 && named.every((one) => one.includes(':')))
    return printed((await Promise.all(named.map((one) => showFile(repository, one)))).join(''));
  const operands = await splitOperands(repository, options);
  const [paths, pretty] = [pathspecOf(repository, operands.paths), await prettyOf(repository, options)];
  const entries: [string, string][] = [];
  for (const revision of operands.revisions.length > 0 ? operands.revisions : ['HEAD']) {
    if (splitRange(revision)) throw gitError('git show takes no range here. Use git log -p.');
    const oid = await resolve(repository, revision);
    if (!oid) throw unknownRevision(revision);
    const [object, commit] = [await repository.objects.read(oid), await readCommit(repository, oid)];
    let header = printCommit(commit, pretty);
    if (object.type === 'tag') {
      const { all, message } = parseHeaded(object.content);
      const by = parsePerson(all('tagger')[0]);
      const date = pretty.format === 'medium' ? `Date:   ${formatDate(by, pretty.date, pretty.now)}\n` : '';
      const tagger = pretty.format === 'oneline' ? '' : `Tagger: ${by.name} <${by.email}>\n${date}`;
      header = `tag ${all('tag')[0]}\n${tagger}\n${message}${isPreset(pretty.format) && pretty.format !== 'oneline' ? '\n' : ''}${header}`;
    }
    const differences = await changedIn(repository, commit, paths);
    if (operands.paths.length > 0 && differences.length === 0) continue;
    const isCombined = commit.parents.length > 1 && !asksForChanges(options) && !options.has('s');
    const changes = options.has('quiet')
      ? ''
      : isCombined
        ? await combinedPatch(repository, commit, paths)
        : await printChanges(repository, await changesOf(repository, differences, options), options);
    entries.push([header, changes]);
  }
  return printed(joinCommits(entries, pretty, options));
}
