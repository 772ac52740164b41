import { gitError } from '@/features/git/engine/errors';
import { compareNames, compareTrees, entryAt, isSame, readTree } from '@/features/git/engine/history';
import { fromHere, nameFrom, pathspecOf, quoteName } from '@/features/git/engine/pathspec';
import { isHidden, lines, printed, type Printed, type Repository } from '@/features/git/engine/repository';
import {
  commitAt,
  fullRefOf,
  isAncestor,
  mergeBases,
  remotesOf,
  resolve,
  unknownRevision,
} from '@/features/git/engine/revisions';
import { configKey } from '@/features/git/engine/store/config';
import { SUBMODULE, TREE } from '@/features/git/engine/store/formats';
import { decode } from '@/features/git/engine/store/git-files';
import { shortRef } from '@/features/git/engine/store/refs';
import { workingTreeOf } from '@/features/git/engine/tree/working-tree';
import { globTest } from '@/sandbox/shell/patterns/glob';
import { parseOptions } from '@/sandbox/shell/program';
import { showFile } from './show';
import { collapsed } from './status';

export function noConfigWrites(): Error {
  return gitError('A browser may not write .git/config, so the user has to do that in a terminal.');
}

const ended = (rows: string[], withNull: boolean): string =>
  withNull ? rows.map((row) => `${row}\0`).join('') : lines(rows);

export async function lsFiles(repository: Repository, args: string[]): Promise<Printed> {
  const { has, operands } = parseOptions(
    args,
    'c|cached m|modified d|deleted o|others i|ignored u|unmerged s|stage exclude-standard directory full-name error-unmatch z',
  );
  if (has('i') && !(has('o') && has('exclude-standard')))
    throw gitError('-i is supported here only with -o and --exclude-standard.');
  const paths = pathspecOf(
    repository,
    operands.some((one) => !/^:[!^]/.test(one)) ? operands : ['.', ...operands],
  );
  const tree = await workingTreeOf(repository);
  const show = (name: string): string => {
    const path = has('full-name') ? name : fromHere(repository, name);
    return has('z') ? path : quoteName(path);
  };
  const [names, rows]: [string[], string[]] = [[], []];
  if (has('o')) {
    const { untracked } = await tree.others(paths.enters, {
      withIgnored: has('i') || !has('exclude-standard'),
    });
    const usual = new Set(has('i') ? (await tree.others(paths.enters)).untracked : []);
    names.push(...untracked.filter((name) => !usual.has(name) && paths.has(name)).sort(compareNames));
    rows.push(...(has('directory') ? collapsed(tree, paths, names) : names).map(show));
  }
  const working = has('m') || has('d') ? await tree.tracked(paths.has) : null;
  const listsAll = has('c') || has('s') || has('u') || !(has('o') || working);
  for (const name of [...tree.stage.entries.keys()].filter(paths.has).sort(compareNames)) {
    for (const entry of tree.stage.entries.get(name) ?? []) {
      const reasons = [
        listsAll && (!has('u') || entry.stage > 0),
        has('d') && !working?.has(name),
        has('m') && !isSame(entry, working?.get(name)),
      ];
      const lead = has('s') || has('u') ? `${entry.mode.toString(8)} ${entry.oid} ${entry.stage}\t` : '';
      for (const reason of reasons) if (reason && names.push(name)) rows.push(lead + show(name));
    }
  }
  const missing = has('error-unmatch') ? paths.patterns.filter(({ matches }) => !names.some(matches)) : [];
  const errors = missing.map(
    ({ written }) => `error: pathspec '${written}' did not match any file(s) known to git`,
  );
  return printed(ended(rows, has('z')), lines(errors), Number(missing.length > 0));
}

export async function lsTree(repository: Repository, args: string[]): Promise<Printed> {
  const { has, operands } = parseOptions(args, 'r name-only z');
  const { oid } = await commitAt(repository, operands[0] ?? '');
  const found = new Map<string, { oid: string; mode: number }>();
  for (const typed of operands.length > 1 ? operands.slice(1) : ['./']) {
    const name = nameFrom(repository, typed);
    const [entry, prefix] = [await entryAt(repository, oid, name), name && `${name}/`];
    if (entry?.mode === TREE && has('r'))
      for (const one of await compareTrees(repository, [null, entry.oid]))
        found.set(prefix + one.name, one.after ?? entry);
    else if (entry?.mode === TREE && /(^|\/)\.?$/.test(typed))
      for (const one of await readTree(repository, entry.oid)) found.set(prefix + one.name, one);
    else if (entry) found.set(name, entry);
  }
  const rows = [...found]
    .filter(([name]) => !isHidden(repository, name))
    .map(([name, entry]) => {
      const type = entry.mode === TREE ? 'tree' : entry.mode === SUBMODULE ? 'commit' : 'blob';
      return `${has('name-only') ? '' : `${entry.mode.toString(8).padStart(6, '0')} ${type} ${entry.oid}\t`}${fromHere(repository, name)}`;
    });
  return printed(ended(rows, has('z')));
}

export async function catFile(repository: Repository, args: string[]): Promise<Printed> {
  const { has, operands } = parseOptions(args, 'p t e');
  const written = operands.at(-1) ?? '';
  const oid = await resolve(repository, written);
  if (!oid) throw gitError(`Not a valid object name ${written}`);
  const { type, content } = await repository.objects.read(oid);
  if (has('e') || has('t')) return printed(has('t') ? `${type}\n` : '');
  if (type === 'commit' || type === 'tag') return printed(decode(content));
  if (type === 'blob' && written.includes(':')) return printed(await showFile(repository, written));
  throw gitError('A file is shown here only as commit:path, and a tree by git ls-tree.');
}

export async function revParse(repository: Repository, args: string[]): Promise<Printed> {
  const { root, prefix, files } = repository;
  const facts: Record<string, string> = {
    'show-toplevel': root,
    'git-dir': prefix ? files.gitdir : '.git',
    'absolute-git-dir': files.gitdir,
    'is-inside-work-tree': 'true',
    'is-bare-repository': 'false',
    'is-shallow-repository': String(Boolean(await files.read('shallow'))),
    'show-prefix': prefix,
    'show-cdup': prefix.replace(/[^/]+/g, '..'),
  };
  const { has, get, given, operands } = parseOptions(
    args,
    `${Object.keys(facts).join(' ')} verify q|quiet short? abbrev-ref symbolic-full-name`,
  );
  const rows = given.flatMap(([name]) => facts[name] ?? []);
  for (const written of operands) {
    const oid = await resolve(repository, written);
    if (!oid && has('verify') && has('q')) return printed('', '', 1);
    if (!oid) throw has('verify') ? gitError('Needed a single revision') : unknownRevision(written);
    const full = await fullRefOf(repository, written);
    const ref = full && (await repository.refs.readRef(full));
    const name = ref && ref.type === 'symbolic' ? ref.target : full;
    if (!has('abbrev-ref') && !has('symbolic-full-name'))
      rows.push(has('short') ? oid.slice(0, Number(get('short') || 7)) : oid);
    else if (name) rows.push(has('abbrev-ref') ? shortRef(name) : name);
  }
  return printed(lines(rows));
}

export async function symbolicRef({ refs }: Repository, args: string[]): Promise<Printed> {
  const { has, operands } = parseOptions(args, 'short q|quiet');
  if (operands.length !== 1) throw gitError('git symbolic-ref only reads here. Use git switch.');
  const ref = await refs.readRef(operands[0] ?? '');
  if (ref?.type === 'symbolic') return printed(`${has('short') ? shortRef(ref.target) : ref.target}\n`);
  if (has('q')) return printed('', '', 1);
  throw gitError(`ref ${operands[0]} is not a symbolic ref`);
}

export async function mergeBase(repository: Repository, args: string[]): Promise<Printed> {
  const { has, operands } = parseOptions(args, 'a|all is-ancestor');
  const [a, b, extra] = await Promise.all(operands.map(async (one) => (await commitAt(repository, one)).oid));
  if (!a || !b || extra) throw gitError('git merge-base takes two commits here.');
  if (has('is-ancestor')) return printed('', '', Number(!(await isAncestor(repository, a, b))));
  const bases = await mergeBases(repository, a, b);
  return printed(lines(bases.slice(0, has('a') ? undefined : 1)), '', Number(bases.length === 0));
}

export async function checkIgnore(repository: Repository, args: string[]): Promise<Printed> {
  const { has, operands } = parseOptions(args, 'q|quiet');
  const { isIgnored } = await workingTreeOf(repository);
  const found: string[] = [];
  for (const typed of operands)
    if (await isIgnored(nameFrom(repository, typed), typed.endsWith('/'))) found.push(typed);
  return printed(has('q') ? '' : lines(found), '', Number(found.length === 0));
}

export async function config(
  { config: own, context: { settings } }: Repository,
  args: string[],
): Promise<Printed> {
  const { has, operands } = parseOptions(args, 'get l|list local global unset add');
  if (has('global'))
    throw gitError("git's global config is out of reach. The author of commits is in Settings, under Git.");
  const [key, value] = operands[0] === 'get' ? operands.slice(1) : operands;
  if (value !== undefined || has('unset')) throw noConfigWrites();
  const identity = Object.entries({ 'user.name': settings.gitName, 'user.email': settings.gitEmail }).filter(
    ([, one]) => one && !has('local'),
  );
  const all = new Map([...identity, ...own]);
  if (has('l') || key === 'list') return printed(lines([...all].map((entry) => entry.join('='))));
  const found = all.get(configKey(key ?? ''));
  return found === undefined ? printed('', '', 1) : printed(`${found}\n`);
}

export async function remote(repository: Repository, args: string[]): Promise<Printed> {
  const { has, operands } = parseOptions(args, 'v|verbose push');
  const urlOf = (name: string, forPush: boolean): string | undefined =>
    (forPush ? repository.config.get(`remote.${name}.pushurl`) : undefined) ??
    repository.config.get(`remote.${name}.url`);
  const [action, name = ''] = operands;
  if (action === 'get-url') {
    const url = urlOf(name, has('push'));
    return url ? printed(`${url}\n`) : printed('', `error: No such remote '${name}'\n`, 2);
  }
  if (action === 'show' || action === 'prune' || action === 'update')
    throw gitError(`git remote ${action} is not supported here.`);
  if (action) throw noConfigWrites();
  const rows = remotesOf(repository)
    .sort()
    .flatMap((one) =>
      has('v') ? [`${one}\t${urlOf(one, false)} (fetch)`, `${one}\t${urlOf(one, true)} (push)`] : [one],
    );
  return printed(lines(rows));
}

export function matchesAny(patterns: string[]): (name: string) => boolean {
  const tests = patterns.map((pattern) => globTest(pattern));
  return (name) => tests.length === 0 || tests.some((test) => test(name));
}
