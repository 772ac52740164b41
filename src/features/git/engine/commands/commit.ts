import { DeskhandError } from '@/base/errors';
import { hashOf, versionOf } from '@/core/workspace/blobs';
import { draftOf } from '@/core/workspace/draft/drafts';
import { changedOnDisk } from '@/core/workspace/journal/disks';
import { gitError } from '@/features/git/engine/errors';
import {
  byName,
  compareFiles,
  compareTrees,
  filesAt,
  isSame,
  readCommit,
  treeWith,
  type Difference,
  type Side,
} from '@/features/git/engine/history';
import { runLibrary } from '@/features/git/engine/library';
import { assertAllMatch, pathspecOf } from '@/features/git/engine/pathspec';
import { shortStatOf, summaryOf, withRenames } from '@/features/git/engine/print/differences';
import {
  assertNamed,
  isHidden,
  lines,
  namesAmong,
  parseWhen,
  pathOf,
  personOf,
  printed,
  type Printed,
  type Repository,
} from '@/features/git/engine/repository';
import {
  formatCommit,
  parsePerson,
  short,
  subjectOf,
  type Person,
} from '@/features/git/engine/store/formats';
import { encode } from '@/features/git/engine/store/git-files';
import { HEADS } from '@/features/git/engine/store/refs';
import { stageOf, unfinishedOf } from '@/features/git/engine/tree/stage';
import { parseOptions } from '@/sandbox/shell/program';
import { ignoredAmong, pickFiles, stage, storeWorkingFiles } from './stage';
import { status } from './status';

const MAX_FILES = 2000;

/** Without any of these, the files are those that the chat has staged. */
export interface Selection {
  /** Pathspecs. Unlike git's, they may name new files. */
  paths?: string[];
  /** Exactly these, unless they are ignored. */
  names?: string[];
  /** Every changed tracked file, as with `-a`. */
  tracked?: boolean;
  /** For this branch, and by default of the draft. */
  newBranch?: string;
}

export interface Plan {
  parent: string | null;
  /** Against `parent`. */
  differences: Difference[];
  /** Some of the files are in the draft and stay there, so HEAD and the index do not follow the commit. */
  isOfDraft: boolean;
  /** Names the parent and every byte that would be committed. */
  fingerprint: string;
  warnings: string[];
}

/** The names whose changes wait for the user's review. What a command has only just written waits in review mode alone. */
export async function draftedNames(repository: Repository): Promise<string[]> {
  const { context, chatId, workspace } = repository;
  const holdsAll = context.caller.kind !== 'agent' || (await context.db.chats.get(chatId))?.mode === 'review';
  const changes = [...(await draftOf(context.db, chatId)), ...(holdsAll ? workspace.changes : [])];
  return namesAmong(repository, [...new Set(changes.map(({ path }) => path))]);
}

/** A draft of an older file would quietly take back what has been done to that file since. */
async function assertDraftIsCurrent(repository: Repository, differences: Difference[]): Promise<void> {
  const paths = new Set(differences.map(({ name }) => pathOf(repository, name)));
  for (const { path, before, after } of await draftOf(repository.context.db, repository.chatId)) {
    const version = paths.has(path) ? await versionOf(await repository.disk.read(path)) : before;
    if (version !== before && version !== after) throw changedOnDisk(path);
  }
}

/** Works out exactly what a commit would hold. `parent` is HEAD by default. */
export async function planCommit(repository: Repository, selection: Selection, onto?: string): Promise<Plan> {
  const { paths = [], tracked, newBranch } = selection;
  const parent = onto ?? (await repository.refs.resolve('HEAD'));
  const [committed, index, drafted] = await Promise.all([
    filesAt(repository, parent),
    stageOf(repository),
    draftedNames(repository),
  ]);
  const isWhole = paths.length === 0 && !tracked;
  const wanted = new Set(drafted);
  const exactly = new Set(selection.names ?? (newBranch && isWhole ? drafted : []));
  let files = new Map<string, Side | undefined>([...index.mine].map((name) => [name, index.files.get(name)]));
  let warnings: string[] = [];
  if (!isWhole || exactly.size > 0) {
    const pathspec = pathspecOf(repository, paths);
    const picked = await pickFiles(repository, pathspec, !tracked || paths.length > 0);
    const names = [...new Set([...picked.names, ...[...committed.keys()].filter(pathspec.has)])];
    const ignored = await ignoredAmong(repository, pathspec, names);
    await assertAllMatch(repository, pathspec, [...names, ...ignored]);
    files = await storeWorkingFiles(repository, isWhole ? names.filter((name) => exactly.has(name)) : names);
    // With `-a`, a file that was taken out of the index stays out.
    for (const name of paths.length === 0 && tracked ? names : [])
      if (!index.entries.has(name)) files.set(name, undefined);
    warnings = isWhole
      ? []
      : [...picked.warnings, ...ignored.map((name) => `warning: ${name} is ignored, and was left out.`)];
    if (!newBranch)
      for (const [name, side] of files)
        if (!isSame(side, index.files.get(name)) || index.unmerged.includes(name))
          stage(repository, name, side);
  }
  const changed = [...files]
    .map(([name, after]) => ({ name, before: committed.get(name), after }))
    .filter(({ before, after }) => !isSame(before, after))
    .sort(byName);
  const differences = changed.filter(({ name }) => !isHidden(repository, name));
  for (const { name } of changed.filter((one) => isHidden(repository, one.name)))
    warnings.push(
      `warning: ${name} is hidden as a possible secret, and was left out. Only the user can commit it.`,
    );
  if (differences.length > MAX_FILES) throw gitError(`One commit can hold ${MAX_FILES} files.`);
  const unapplied = differences.find(({ name }) => wanted.has(name));
  if (unapplied && !newBranch) {
    throw gitError(
      `${unapplied.name} has changes that are not on the disk yet. Commit once they are applied, or commit the draft to a new branch (new_branch, or --branch).`,
    );
  }
  await assertDraftIsCurrent(repository, differences);
  const named = [parent, differences.map(({ name, after }) => [name, after?.oid, after?.mode])];
  return {
    parent,
    differences,
    isOfDraft: Boolean(unapplied),
    fingerprint: await hashOf(encode(JSON.stringify(named))),
    warnings,
  };
}

export function nothingToCommit(): Error {
  return gitError('There is nothing to commit: those files are as in HEAD, or are ignored.');
}

export function stale(): Error {
  return new DeskhandError(
    'git_stale',
    'The files or HEAD changed after they were shown, so nothing was committed.',
  );
}

/** As git tidies a message that no editor has seen. Lines that start with `#` stay. */
export function tidy(message: string): string {
  const text = message
    .replace(/[^\S\n]+$/gm, '')
    .replace(/\n{3,}/g, '\n\n')
    .replace(/^\n+|\n+$/g, '');
  if (text.includes('\0')) throw gitError('a NUL byte in commit log message not allowed.');
  if (!text) throw gitError('Aborting commit due to empty commit message. Give one with -m.');
  return `${text}\n`;
}

export interface Details {
  message: string;
  author?: Person;
  /** By default the plan's. */
  parents?: string[];
}

/** Stores the commit, and moves no ref. */
export async function writeCommit(repository: Repository, plan: Plan, details: Details): Promise<string> {
  const { parent, differences, isOfDraft } = plan;
  const committer = assertNamed(personOf(repository, 'COMMITTER'));
  const {
    message,
    author = assertNamed(personOf(repository, 'AUTHOR')),
    parents = parent ? [parent] : [],
  } = details;
  const tree =
    (await treeWith(
      repository,
      parent,
      differences.map(({ name, after }) => [name, after]),
    )) ?? (await repository.objects.write('tree', new Uint8Array()));
  repository.commit = { message, author, differences, isOfDraft };
  return repository.objects.write('commit', formatCommit({ tree, parents, author, committer, message }));
}

async function report(repository: Repository, oid: string, branch: string | null): Promise<string> {
  const { parents, message } = await readCommit(repository, oid);
  const differences = await compareTrees(repository, [parents[0], oid]);
  const changes = await withRenames(
    repository,
    differences.filter(({ name }) => !isHidden(repository, name)),
  );
  const title = `[${branch ?? 'detached HEAD'}${parents.length > 0 ? '' : ' (root-commit)'} ${short(oid)}] ${subjectOf(message)}\n`;
  return title + (await shortStatOf(repository, changes)) + summaryOf(changes);
}

/** A merge or a cherry-pick is committed whole, and just-git ends it. */
async function conclude(repository: Repository, plan: Plan, message?: string): Promise<Printed> {
  const result = await runLibrary(repository, ['commit', ...(message ? ['-m', message] : ['--no-edit'])]);
  const head = await repository.refs.resolve('HEAD');
  if (head && head !== plan.parent) {
    const differences = await compareTrees(repository, [plan.parent, head]);
    repository.commit = { ...(await readCommit(repository, head)), differences };
  }
  return result;
}

async function nothingStaged(repository: Repository, parent: string | null): Promise<Printed> {
  const users = compareFiles(await filesAt(repository, parent), (await stageOf(repository)).files);
  const names = users.map(({ name }) => name).filter((name) => !isHidden(repository, name));
  if (names.length === 0) return { ...(await status(repository, [])), exitCode: 1 };
  return printed(
    '',
    `Nothing was committed: only the user has staged ${names.slice(0, 20).join(', ')}. To commit that too, git add it.\n`,
    1,
  );
}

export interface CommitRequest extends Selection {
  message?: string;
  amend?: boolean;
  allowsEmpty?: boolean;
  author?: Partial<Person>;
  /** Refuses unless the plan still has it. */
  fingerprint?: string;
}

export async function makeCommit(repository: Repository, request: CommitRequest): Promise<Printed> {
  const { refs } = repository;
  const { newBranch, amend } = request;
  const plan = await planCommit(repository, request);
  if (request.fingerprint && request.fingerprint !== plan.fingerprint) throw stale();
  if (newBranch && (await refs.resolve(HEADS + newBranch)))
    throw gitError(`The branch ${newBranch} exists already. Pick another name.`);
  const unfinished = !plan.isOfDraft && (await unfinishedOf(repository));
  if (unfinished && (request.paths?.length || newBranch || amend))
    throw gitError(`A ${unfinished} is in progress, so only all of it can be committed.`);
  if (unfinished) return conclude(repository, plan, request.message && tidy(request.message));
  if (!plan.isOfDraft && (await stageOf(repository)).unmerged.some((name) => !repository.staging.has(name)))
    throw gitError('Committing is not possible because you have unmerged files.');
  if (amend && !plan.parent) throw gitError('You have nothing to amend.');
  if (plan.differences.length === 0 && !amend && !request.allowsEmpty) {
    repository.staging.clear();
    const result = await nothingStaged(repository, plan.parent);
    return { ...result, stderr: result.stderr + lines(plan.warnings) };
  }

  const replaced = amend && plan.parent ? await readCommit(repository, plan.parent) : undefined;
  const message = tidy(request.message ?? replaced?.message ?? '');
  const author = assertNamed({ ...(replaced?.author ?? personOf(repository, 'AUTHOR')), ...request.author });
  const oid = await writeCommit(repository, plan, { message, author, parents: replaced?.parents });
  if (
    replaced &&
    replaced.parents.length < 2 &&
    !request.allowsEmpty &&
    (await compareTrees(repository, [replaced.parents[0], oid])).length === 0
  )
    throw gitError('Amending would make the commit empty. Use --allow-empty, or git reset HEAD^.');
  const [branch, by] = [newBranch ?? (await refs.branch()), personOf(repository, 'COMMITTER')];
  const note = `commit${amend ? ' (amend)' : plan.parent ? '' : ' (initial)'}: ${subjectOf(message)}`;
  await refs.move(branch === null ? 'HEAD' : HEADS + branch, oid, by, note, plan.isOfDraft ? [] : ['HEAD']);
  if (!plan.isOfDraft) {
    if (newBranch) await refs.writeRef('HEAD', { type: 'symbolic', target: HEADS + newBranch });
    for (const { name, after } of plan.differences) stage(repository, name, after);
  }
  const remark = plan.isOfDraft ? ['The draft stays as it is, and so do HEAD and the index.'] : [];
  return printed((await report(repository, oid, branch)) + lines(remark), lines(plan.warnings));
}

export async function commit(repository: Repository, args: string[]): Promise<Printed> {
  const { has, get, all, operands } = parseOptions(
    args,
    'm|message= a|all o|only amend no-edit allow-empty author= date= reset-author s|signoff q|quiet n|no-verify no-gpg-sign branch=',
  );
  const own = personOf(repository, 'COMMITTER');
  const { name, email } = parsePerson(get('author'));
  if (has('author') && !(name && email)) throw gitError("--author takes 'Name <email>'");
  const author = {
    ...(has('reset-author') && personOf(repository, 'AUTHOR')),
    ...(name && { name, email }),
    ...(has('date') && parseWhen(get('date') ?? '')),
  };
  if (has('s') && !has('m')) throw gitError('--signoff needs -m here.');
  const text = all('m').join('\n\n').trimEnd();
  const signed = `${text}\n${/\n\n([\w-]+: .*\n?)+$/.test(text) ? '' : '\n'}Signed-off-by: ${own.name} <${own.email}>`;
  const result = await makeCommit(repository, {
    paths: operands,
    tracked: has('a'),
    newBranch: get('branch'),
    message: has('m') ? (has('s') ? signed : text) : undefined,
    amend: has('amend'),
    allowsEmpty: has('allow-empty'),
    author,
  });
  return has('q') && result.exitCode === 0 ? { ...result, stdout: '' } : result;
}
