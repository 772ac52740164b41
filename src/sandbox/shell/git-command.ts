import { wholePath } from '@/sandbox/kernel/paths';
import { parseOptions, type Options, type Process, type Program } from './program';
import { patch } from './commands/patch';

/** Stands in for the index, which only a commit may touch: the paths that `git add` named in this command. */
const added = new WeakMap<Process['kernel'], string[]>();

const UNSUPPORTED =
  'is not available here. These are: status, diff, log, show, branch, add, commit, apply, ls-files. To restore a file: git show HEAD:path > path';

function formatOf(options: Options): string {
  return (
    ['name-only', 'name-status', 'stat'].find((format) => options.has(format)) ??
    (options.has('s') ? 'none' : 'patch')
  );
}

/** Without `--`, an operand that names a file is a path, and any other a revision. */
async function split(
  { kernel, directory }: Process,
  { operands, dashes }: Options,
): Promise<{ revisions: string[]; paths: string[] }> {
  const stats = await Promise.all(
    operands.map((one) => kernel.stat(wholePath(directory, one)).catch(() => null)),
  );
  const first = dashes ?? stats.findIndex(Boolean);
  const at = first < 0 ? operands.length : first;
  return {
    revisions: operands.slice(0, at),
    paths: operands.slice(at).map((path) => wholePath(directory, path)),
  };
}

async function operationFor(
  process: Process,
  name: string,
): Promise<[string, Record<string, unknown>] | null> {
  const { kernel, directory } = process;
  const args = process.args.flatMap((arg) => (/^-\d+$/.test(arg) ? ['-n', arg.slice(1)] : [arg]));
  const whole = (paths: string[]): string[] => paths.map((path) => wholePath(directory, path));
  const shown = 'stat name-only name-status no-color color p|patch';
  switch (name) {
    case 'status': {
      const options = parseOptions(args, 's|short porcelain b|branch u|untracked-files');
      const brief = (options.has('s') || options.has('porcelain')) && !options.has('b');
      return ['git_status', { paths: whole(options.operands), branch: !brief }];
    }
    case 'ls-files':
      return ['git_files', { paths: whole(parseOptions(args, 'c|cached').operands) }];
    case 'diff': {
      const options = parseOptions(args, `${shown} staged|cached U|unified=`);
      const { revisions, paths } = await split(process, options);
      const [from, to] =
        revisions.length === 1
          ? (revisions[0] ?? '').split(/(?<!\.)\.\.(?!\.)/).map((one) => one || 'HEAD')
          : revisions;
      return [
        'git_diff',
        {
          from,
          to,
          paths,
          staged: options.has('staged'),
          format: formatOf(options),
          context: Number(options.get('U') ?? 3),
        },
      ];
    }
    case 'log': {
      const options = parseOptions(
        args,
        `${shown} n|max-count= oneline format|pretty= author= grep= decorate no-decorate`,
      );
      const { revisions, paths } = await split(process, options);
      const changes = options.has('p') || formatOf(options) !== 'patch' ? formatOf(options) : 'none';
      const template = options.has('oneline') ? 'oneline' : options.get('format');
      const limit = options.has('n') ? Number(options.get('n')) : undefined;
      return [
        'git_log',
        {
          revision: revisions[0],
          paths,
          limit,
          template,
          format: changes,
          author: options.get('author'),
          grep: options.get('grep'),
        },
      ];
    }
    case 'show': {
      const options = parseOptions(args, `${shown} s|no-patch oneline format|pretty=`);
      const { revisions, paths } = await split(process, options);
      const template = options.has('oneline') ? 'oneline' : options.get('format');
      return ['git_show', { revision: revisions[0], paths, template, format: formatOf(options) }];
    }
    case 'branch': {
      const options = parseOptions(args, 'a|all l|list show-current');
      const [branch, start] = options.operands;
      if (branch && !options.has('l')) return ['git_create_branch', { name: branch, start }];
      return ['git_branch', { remote: options.has('a'), current: options.has('show-current') }];
    }
    case 'add': {
      const options = parseOptions(args, 'A|all v|verbose');
      const paths =
        options.has('A') && options.operands.length === 0
          ? [`/${directory.split('/')[1]}`]
          : whole(options.operands);
      added.set(kernel, [...(added.get(kernel) ?? []), ...paths]);
      process.stderr('Noted for a `git commit` in this same command. The index is not changed.\n');
      return null;
    }
    case 'commit': {
      const options = parseOptions(args, 'm|message= a|all q|quiet branch=');
      const paths = options.operands.length > 0 ? whole(options.operands) : added.get(kernel);
      if (!paths && !options.has('a') && !options.has('branch'))
        throw new Error('name the files to commit, or use -a.');
      return [
        'git_commit',
        {
          message: options.all('m').join('\n\n'),
          paths,
          tracked: options.has('a'),
          new_branch: options.get('branch'),
        },
      ];
    }
    default:
      throw new Error(`${name} ${UNSUPPORTED}`);
  }
}

/** git runs outside the sandbox, as operations under their own policy. This only reads the command line. */
export const git: Program = async (outer) => {
  const args = outer.args.filter((arg) => arg !== '--no-pager');
  const directory =
    args[0] === '-C' ? wholePath(outer.directory, args.splice(0, 2)[1] ?? '') : outer.directory;
  const [name = 'help', ...rest] = args;
  const process = { ...outer, directory, args: rest };
  if (name === 'apply')
    return patch({
      ...process,
      args: ['-s', ...rest.flatMap((arg) => (/^-./.test(arg) ? [arg] : ['-i', arg]))],
    });
  const request = await operationFor(process, name);
  if (!request) return 0;
  const text = await process.kernel.invoke(request[0], { ...request[1], path: directory });
  // Scripts read the status line by line, so the count of hidden files goes to the other stream.
  const notice = (name === 'status' && /^\[.*\]\n/m.exec(text)?.[0]) || '';
  process.stdout(text.slice(0, text.length - notice.length));
  if (notice) process.stderr(notice);
  return 0;
};
