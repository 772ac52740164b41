import { upwardFrom } from '@/sandbox/kernel/paths';
import { findVenv, textAt, type Place } from '@/sandbox/python/environment';
import { installedAt } from '@/sandbox/python/installed';
import { manifestAt, type Project } from '@/sandbox/python/project';
import { normal } from '@/sandbox/python/requirements';
import SQLITE_SHELL from '@/sandbox/python/sqlite_shell.py?raw';
import { link, obtain, pip, readProject, requirementsOf } from './pip';
import { parseOptions, type Process, type Program } from './program';

/** What the launcher that pip writes for a console script does. */
function launcher(name: string, entry: string): Program {
  const source = `import pkgutil, sys\nsys.argv[0] = ${JSON.stringify(name)}\nsys.exit(pkgutil.resolve_name(${JSON.stringify(entry)})())`;
  return (process) => process.start(['python3', '-P', '-c', source, ...process.args]);
}

/** A command that an installed package brings. */
export async function consoleScript(place: Place, name: string): Promise<Program | undefined> {
  const { kernel } = place;
  const venv = await findVenv(place);
  const inVenv =
    venv &&
    ((await kernel.find(`${venv.root}/bin/${name}`)) ??
      (await kernel.find(`${venv.root}/Scripts/${name}.exe`)));
  for (const { site, read } of [...(await installedAt(place)).values()].reverse()) {
    if (venv && site === venv.site && !inVenv) continue;
    const section =
      /^\[console_scripts\]([^]*?)(?=^\[|$(?![^]))/m.exec(await read('entry_points.txt'))?.[1] ?? '';
    const entry = [...section.matchAll(/^\s*([^\s=]+)\s*=\s*([\w.:]+)/gm)].find(
      ([, key]) => key === name,
    )?.[2];
    if (entry) return launcher(name, entry);
  }
  if (inVenv?.kind !== 'file' || /^activate/i.test(name)) return undefined;
  return async (process) => {
    const start = String.fromCharCode(...((await kernel.read(inVenv.real, 0, 2)) ?? []));
    if (start !== '#!')
      throw new Error('it is a native program for your machine, which a browser cannot run.');
    return process.start([inVenv.real, ...process.args]);
  };
}

const pytest: Program = async (process) => {
  if (!(await installedAt(process)).has('pytest')) await obtain(process, requirementsOf(['pytest']));
  return ((await consoleScript(process, 'pytest')) ?? launcher('pytest', 'pytest:console_main'))(process);
};

/** What `uv sync` and `poetry install` would set up. With a virtual environment, `run` trusts the user's own. */
async function sync(process: Process, needsOf: (project: Project) => string[]): Promise<string | undefined> {
  for (const root of upwardFrom(process.directory)) {
    if (!(await manifestAt(process.kernel, root))) continue;
    const project = await readProject(process, root);
    const isPackage = /^\[(build-system|tool\.poetry)\]/m.test(
      (await textAt(process.kernel, `${root}/pyproject.toml`)) ?? '',
    );
    if (isPackage) await link(process, project);
    return obtain(process, requirementsOf([...project.dependencies, ...needsOf(project)]));
  }
  return undefined;
}

function chosen(lists: Record<string, string[]>, names: string[], all: boolean): string[] {
  return (all ? Object.keys(lists) : names.flatMap((one) => one.split(/[ ,]+/))).flatMap((name) => {
    const list = lists[normal(name)];
    if (!list) throw new Error(`pyproject.toml has no extra or group called ${name}.`);
    return list;
  });
}

const UV_OPTIONS =
  'extra= all-extras group= all-groups no-dev dev with= m|module no-sync no-project frozen locked offline active q|quiet';
const POETRY_OPTIONS = 'E|extras= all-extras with= n|no-interaction no-ansi q|quiet';

/** Splits at the command that is to be run, whose own options are not ours. */
function beforeCommand(args: string[], spec: string): [string[], string[]] {
  const valued = spec
    .split(' ')
    .filter((one) => one.endsWith('='))
    .flatMap((one) => one.slice(0, -1).split('|'));
  let at = 0;
  while (args[at]?.startsWith('-') && args[at] !== '--')
    at += valued.includes(args[at]?.replace(/^-+/, '') ?? '') ? 2 : 1;
  return [args.slice(0, at), args.slice(args[at] === '--' ? at + 1 : at)];
}

async function report(process: Process, said?: string): Promise<number> {
  if (said === undefined) throw new Error(`there is no pyproject.toml in ${process.directory} or above it.`);
  process.stdout(`${said}Versions follow pyproject.toml. A lock file is not read here.\n`);
  return 0;
}

async function runIn(process: Process, command: string[]): Promise<number> {
  const [name = ''] = command;
  if (!name) throw new Error('name a command to run.');
  if (name.endsWith('.py') || name === '-') return process.start(['python3', ...command]);
  const script =
    name.includes('/') || /^(python|pip)/.test(name) ? undefined : await consoleScript(process, name);
  if (script) return script({ ...process, args: command.slice(1) });
  return process.start(command);
}

const uv: Program = async (process) => {
  const [action = '', ...args] = process.args;
  if (action === 'pip') return pip({ ...process, args });
  if (action !== 'run' && action !== 'sync') throw new Error('only run, sync and pip exist here.');
  const [own, command] = beforeCommand(args, UV_OPTIONS);
  const { all, has } = parseOptions(own, UV_OPTIONS);
  const needsOf = ({ extras, groups }: Project): string[] => [
    ...chosen(extras, all('extra'), has('all-extras')),
    ...chosen(groups, all('group'), has('all-groups')),
    ...(has('no-dev') ? [] : (groups.dev ?? [])),
  ];
  if (action === 'sync') return report(process, await sync(process, needsOf));
  const wantsMore = ['extra', 'all-extras', 'group', 'all-groups'].some(has);
  if (!has('no-sync') && !has('no-project') && (wantsMore || !(await findVenv(process))))
    await sync(process, needsOf);
  await obtain(process, requirementsOf(all('with')));
  return runIn(process, has('m') ? ['python3', '-m', ...command] : command);
};

const poetry: Program = async (process) => {
  const [action = '', ...args] = process.args;
  if (action !== 'run' && action !== 'install') throw new Error('only run and install exist here.');
  const [own, command] = beforeCommand(args, POETRY_OPTIONS);
  const { all, has } = parseOptions(own, POETRY_OPTIONS);
  const needsOf = ({ extras, groups }: Project): string[] => [
    ...chosen(extras, all('E'), has('all-extras')),
    ...chosen(groups, ['dev', 'test', 'tests'].filter((name) => name in groups).concat(all('with')), false),
  ];
  if (action === 'install') return report(process, await sync(process, needsOf));
  // Poetry keeps its environment outside the project, unless it is told otherwise.
  if (!(await findVenv(process))) await sync(process, needsOf);
  return runIn(process, command);
};

export const PYTHON_TOOLS: Record<string, Program> = {
  pip,
  pip3: pip,
  pytest,
  uv,
  poetry,
  sqlite3: (process) => process.start(['python3', '-S', '-c', SQLITE_SHELL, ...process.args]),
};
