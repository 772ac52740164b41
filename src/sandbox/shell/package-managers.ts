import { decodeText } from '@/base/text';
import { upwardFrom, wholePath } from '@/sandbox/kernel/paths';
import { quoted, type Process, type Program } from './program';
import { workspacesOf, type Project } from './workspaces';

type Manager = 'npm' | 'pnpm' | 'yarn';

const INSTALLING =
  /^(install|i|ci|add|remove|rm|uninstall|un|update|up|upgrade|link|dedupe|prune|audit|outdated|publish|dlx|create|init|view|info)$/;
const SHORTCUTS: Record<string, string> = {
  test: 'test',
  t: 'test',
  tst: 'test',
  start: 'start',
  stop: 'stop',
};

interface Request {
  manager: Manager;
  silent: boolean;
  ifPresent: boolean;
  hooks: boolean;
  directory: string;
  /** Names or paths of workspaces. `*` is all of them. */
  filters: string[];
}

/** Takes the manager's own options out of `args`. With `anywhere`, also those after the first operand, up to `--`. */
function takeOptions(request: Request, args: string[], anywhere: boolean): string[] {
  const rest = [...args];
  const kept: string[] = [];
  for (let arg = rest.shift(); arg !== undefined; arg = rest.shift()) {
    if (arg === '--') return [...kept, ...rest];
    if (!arg.startsWith('-')) {
      if (!anywhere) return [arg, ...rest];
      kept.push(arg);
      continue;
    }
    const [, name = '', attached] = /^([^=]*)(?:=(.*))?$/s.exec(arg) ?? [];
    const value = (): string => attached ?? rest.shift() ?? '';
    if (/^(-s|--silent|-q|--quiet)$/.test(name)) request.silent = true;
    else if (name === '--if-present') request.ifPresent = true;
    else if (name === '--ignore-scripts') request.hooks = false;
    else if (/^(--prefix|-C|--dir|--cwd)$/.test(name))
      request.directory = wholePath(request.directory, value());
    else if (/^(--workspaces|-ws|-r|--recursive)$/.test(name)) request.filters.push('*');
    else if (/^(--workspace|--filter|-F)$/.test(name) || (name === '-w' && request.manager === 'npm'))
      request.filters.push(value());
    // Nothing is ever downloaded or coloured here.
    else if (!/^(--no|--no-install|-y|--yes|--offline|--prefer-offline|--no-color)$/.test(name))
      throw new Error(
        `${name} is not supported here.${request.manager === 'npm' ? ' Put the options for a script after `--`.' : ''}`,
      );
  }
  return kept;
}

async function projectAround({ kernel }: Process, directory: string): Promise<Project> {
  for (const root of upwardFrom(directory)) {
    const bytes = await kernel.read(`${root}/package.json`);
    if (bytes) return { root, manifest: JSON.parse(decodeText(bytes)) as Project['manifest'] };
  }
  throw new Error(`there is no package.json in ${directory} or above it.`);
}

function pathFrom(directory: string, { env }: Process): string {
  return [...upwardFrom(directory).map((above) => `${above}/node_modules/.bin`), env.PATH].join(':');
}

async function isInstalled({ kernel }: Process, directory: string, command: string): Promise<boolean> {
  for (const above of upwardFrom(directory))
    if (await kernel.find(`${above}/node_modules/.bin/${command}`)) return true;
  return false;
}

async function execute(
  process: Process,
  directory: string,
  [named = '', ...args]: string[],
): Promise<number> {
  const command = named.replace(/@latest$/, '');
  if (!/^(node|sh|bash)$/.test(command) && !(await isInstalled(process, directory, command)))
    throw new Error(
      `${named} is not available: this project has not installed it, and the sandbox has no network. Install it outside.`,
    );
  return process.start([command, ...args], {
    directory,
    env: { ...process.env, PATH: pathFrom(directory, process) },
  });
}

async function runScript(
  process: Process,
  request: Request,
  { root, manifest }: Project,
  name: string,
  args: string[],
): Promise<number> {
  const { scripts = {}, name: title, version } = manifest;
  if (!Object.hasOwn(scripts, name)) {
    if (request.ifPresent) return 0;
    throw new Error(
      `Missing script: "${name}". ${root}/package.json has: ${Object.keys(scripts).join(', ') || 'none'}`,
    );
  }
  for (const event of request.hooks ? [`pre${name}`, name, `post${name}`] : [name]) {
    if (!scripts[event]) continue;
    const own = event === name ? args : [];
    const [line = '', shown] = [own.map(quoted), own].map((words) => [scripts[event], ...words].join(' '));
    if (!request.silent)
      process.stdout(`\n> ${title && version ? `${title}@${version} ` : ''}${event}\n> ${shown}\n\n`);
    const env = {
      ...process.env,
      PATH: pathFrom(root, process),
      INIT_CWD: process.directory,
      npm_lifecycle_event: event,
      npm_lifecycle_script: scripts[event],
      npm_package_json: `${root}/package.json`,
      ...(title && { npm_package_name: title }),
      ...(version && { npm_package_version: version }),
    };
    const code = await process.start(['sh', '-c', line], { directory: root, env });
    if (code !== 0) return code;
  }
  return 0;
}

function manage(manager: Manager, implied: string[] = []): Program {
  return async (process) => {
    const request: Request = {
      manager,
      silent: false,
      ifPresent: false,
      hooks: true,
      directory: process.directory,
      filters: [],
    };
    let words = takeOptions(
      request,
      [...implied, ...process.args],
      manager === 'npm' && implied.length === 0,
    );
    if (manager === 'yarn' && words[0] === 'workspace') request.filters.push(words.splice(0, 2)[1] ?? '');
    if (manager === 'yarn' && words[0] === 'workspaces' && words[1] === 'run')
      request.filters.push((words.shift(), '*'));
    const [verb = 'install', ...after] = words;
    const isRun = /^run(-script)?$/.test(verb);
    const isExec = /^(exec|x)$/.test(verb);
    if (INSTALLING.test(verb))
      throw new Error(
        `${verb} is not available here, since the sandbox has no network. Ask the user to run it outside. What is in node_modules then works here.`,
      );
    if (manager === 'npm' && !isRun && !isExec && !SHORTCUTS[verb])
      throw new Error(`${verb} is not supported here. These are: test, run, start, exec.`);
    words =
      isRun || isExec
        ? manager === 'npm' && implied.length === 0
          ? after
          : takeOptions(request, after, false)
        : [SHORTCUTS[verb] ?? verb, ...after];
    if (isExec && request.filters.length === 0) return execute(process, request.directory, words);

    const project = await projectAround(process, request.directory);
    const [name, ...args] = words;
    if (name === undefined) {
      for (const [script, line] of Object.entries(project.manifest.scripts ?? {}))
        process.stdout(`  ${script}\n    ${line}\n`);
      return 0;
    }
    if (manager === 'yarn' && args[0] === '--') args.shift();
    const targets =
      request.filters.length > 0
        ? await workspacesOf(process.kernel, request.directory, request.filters)
        : [project];
    const isMany = manager === 'pnpm' && request.filters.length > 0;
    if (isMany && !isExec && !targets.some(({ manifest }) => manifest.scripts?.[name]) && !request.ifPresent)
      throw new Error(`none of the selected packages has a "${name}" script.`);
    let failed = 0;
    for (const target of targets) {
      const isCommand =
        isExec ||
        (manager !== 'npm' &&
          !target.manifest.scripts?.[name] &&
          (await isInstalled(process, target.root, name)));
      const code = await (isCommand
        ? execute(process, target === project ? request.directory : target.root, [name, ...args])
        : runScript(process, { ...request, ifPresent: request.ifPresent || isMany }, target, name, args));
      // npm goes on to the other workspaces.
      if (code !== 0 && manager !== 'npm') return code;
      failed ||= code;
    }
    return failed;
  };
}

/** They run what is installed, and install nothing. */
export const PACKAGE_MANAGERS: Record<string, Program> = {
  npm: manage('npm'),
  npx: manage('npm', ['exec']),
  pnpm: manage('pnpm'),
  yarn: manage('yarn'),
};
