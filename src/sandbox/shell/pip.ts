import { parentOf } from '@/base/paths';
import { decodeText } from '@/base/text';
import { NOWHERE } from '@/sandbox/kernel/calls';
import { wholePath } from '@/sandbox/kernel/paths';
import { chatSiteOf } from '@/sandbox/python/environment';
import { installedAt, markOf, unmet, type Installed } from '@/sandbox/python/installed';
import { manifestAt, projectOf, type Project } from '@/sandbox/python/project';
import READ_SETUP from '@/sandbox/python/read_setup.py?raw';
import {
  applies,
  fieldOf,
  fits,
  needsOf,
  normal,
  parseRequirement,
  PYTHON_VERSION,
  spell,
  type Requirement,
} from '@/sandbox/python/requirements';
import { toBytes } from './io/text';
import { parseOptions, readOrFail, type Process, type Program } from './program';

/** Nothing is built, cached or asked here, and hashes come from the index, so these change nothing. */
const HARMLESS =
  'user no-cache-dir disable-pip-version-check no-input no-build-isolation break-system-packages prefer-binary system';

export async function readProject({ kernel, env }: Process, root: string): Promise<Project> {
  const manifest = await manifestAt(kernel, root);
  if (manifest) return projectOf(kernel, root, manifest);
  if (!(await kernel.find(`${root}/setup.py`)) && !(await kernel.find(`${root}/setup.cfg`)))
    throw new Error(`${root} has no setup.py, and no pyproject.toml with a [project].`);
  const ran = await kernel.run({ argv: ['python3', '-c', READ_SETUP], directory: root, env, stdin: NOWHERE });
  if (ran.code !== 0)
    throw new Error(
      `${root}/setup.py cannot be read without a build. Set PYTHONPATH instead.\n${decodeText(ran.stderr)}`,
    );
  return projectOf(kernel, root, JSON.parse(decodeText(ran.stdout)) as never);
}

async function removeFromChat({ kernel, scratch }: Process, name: string): Promise<void> {
  const site = chatSiteOf(scratch);
  for (const entry of ((await kernel.find(site)) && (await kernel.list(site))) || []) {
    if (/^\w+(?=-.*\.dist-info$|\.pth$)/.exec(entry.name)?.[0] !== name.replaceAll('-', '_')) continue;
    const path = `${site}/${entry.name}`;
    for (const file of (await kernel.list(path)) ?? []) await kernel.remove(`${path}/${file.name}`);
    await kernel.remove(path);
  }
}

/** Writes what an editable install would, into the chat's scratch. */
export async function link(process: Process, project: Project): Promise<string> {
  const { name, root, paths, python, dependencies, extras, entryPoints } = project;
  if (python && !fits(PYTHON_VERSION, python))
    process.stderr(`${name} asks for Python ${python}, and the sandbox has only ${PYTHON_VERSION}.\n`);
  const version = project.version ?? (await installedAt(process)).get(name)?.version ?? '0';
  if (!project.version)
    process.stderr(`Only a build could tell the version of ${name}. It is taken to be ${version}.\n`);
  const optional = Object.entries(extras).flatMap(([extra, needs]) => [
    `Provides-Extra: ${extra}`,
    ...needs.map(
      (one) =>
        `Requires-Dist: ${one.replace(/(?:;(.*))?$/, (_, marker?: string) => ` ; ${marker ? `(${marker}) and ` : ''}extra == "${extra}"`)}`,
    ),
  ]);
  const base = `${chatSiteOf(process.scratch)}/${name.replaceAll('-', '_')}`;
  const info = `${base}-${version.replaceAll('-', '_')}.dist-info`;
  const files = {
    [`${base}.pth`]: paths,
    [`${info}/METADATA`]: [
      'Metadata-Version: 2.1',
      `Name: ${name}`,
      `Version: ${version}`,
      ...dependencies.map((one) => `Requires-Dist: ${one}`),
      ...optional,
    ],
    [`${info}/entry_points.txt`]: Object.entries(entryPoints).flatMap(([group, entries]) => [
      `[${group}]`,
      ...Object.entries(entries).map(([key, value]) => `${key} = ${value}`),
    ]),
    [`${info}/direct_url.json`]: [JSON.stringify({ url: `file://${root}`, dir_info: { editable: true } })],
  };
  await removeFromChat(process, name);
  for (const [path, lines] of Object.entries(files))
    await process.kernel.write(path, toBytes(`${lines.join('\n')}\n`), {});
  return `${name} ${version}`;
}

/** Returns what there is to report. What the virtual environment has in pure Python is not downloaded. */
export async function obtain(process: Process, wanted: Requirement[]): Promise<string> {
  const { kernel } = process;
  const missing = await unmet(await installedAt(process), wanted);
  if (missing.length === 0) return wanted.length > 0 ? 'They are installed already.\n' : '';
  const said = await kernel.invoke('install_python_packages', { packages: [...new Set(missing.map(spell))] });
  const installed = await installedAt(process);
  for (const { name } of missing.filter((one) => installed.get(one.name)?.site)) {
    await removeFromChat(process, name);
    await kernel.write(markOf(process, name), new Uint8Array(), {});
  }
  return `${said}\n`;
}

export function requirementsOf(lines: string[]): Requirement[] {
  return lines.flatMap((line) => {
    const requirement = parseRequirement(line);
    if (!requirement)
      throw new Error(
        `${line} is not a package with or without versions. URLs and archives cannot be installed here.`,
      );
    return applies(requirement) ? requirement : [];
  });
}

interface Request {
  lines: string[];
  constraints: string[];
}

async function readRequirements(
  process: Process,
  path: string,
  into: string[],
  request: Request,
  above: string[] = [],
): Promise<void> {
  if (above.includes(path)) throw new Error(`${path} includes itself.`);
  const text = decodeText(await readOrFail(process, path)).replace(/\\\r?\n/g, ' ');
  for (const line of text.replace(/(^|\s)#.*|\s--hash[= ]\S+/gm, '').match(/\S.*/g) ?? []) {
    const [, option, value = ''] = /^(-\w|--[\w-]+)[\s=]*(.*?)\s*$/.exec(line) ?? [];
    const other = wholePath(parentOf(path), value);
    if (!option) into.push(line.trim());
    else if (/^(-e|--editable)$/.test(option)) into.push(/^[./]|:/.test(value) ? value : `./${value}`);
    else if (/^(-r|--requirement)$/.test(option))
      await readRequirements(process, other, into, request, [...above, path]);
    else if (/^(-c|--constraint)$/.test(option))
      await readRequirements(process, other, request.constraints, request, [...above, path]);
    else if (!/^--(prefer-binary|only-binary|require-hashes)$/.test(option))
      throw new Error(
        `${option} in ${path} is not supported here. The index is set in Settings, under Sandbox.`,
      );
  }
}

async function install(process: Process, args: string[]): Promise<number> {
  const spec = `e|editable= r|requirement= c|constraint= group= q|quiet U|upgrade ${HARMLESS}`;
  const { operands, all, has } = parseOptions(args, `${spec} no-deps`);
  const editable = all('e').map((path) => (/^[./]|:/.test(path) ? path : `./${path}`));
  const request: Request = { lines: [...editable, ...operands], constraints: [] };
  const whole = (path: string): string => wholePath(process.directory, path);
  for (const file of all('r')) await readRequirements(process, whole(file), request.lines, request);
  for (const file of all('c')) await readRequirements(process, whole(file), request.constraints, request);
  for (const group of all('group')) {
    const needs = (await readProject(process, process.directory)).groups[normal(group)];
    if (!needs) throw new Error(`pyproject.toml has no dependency group called ${group}.`);
    request.lines.push(...needs);
  }
  if (request.lines.length + all('r').length === 0) throw new Error('name something to install.');

  const named = requirementsOf(request.lines.filter((line) => !/^(\.|\/|file:)/.test(line)));
  // This pip is part of the shell, so the customary `pip install -U pip` has nothing to do.
  const wanted = named.filter(({ name }) => name !== 'pip');
  if (has('no-deps') && wanted.length > 0)
    throw new Error('--no-deps is supported here only for a directory.');
  const linked: string[] = [];
  for (const line of request.lines) {
    const [, path, list] = /^(?:file:(?:\/\/)?)?([./].*?)(?:\[(.*)\])?$/.exec(line) ?? [];
    if (!path) continue;
    const project = await readProject(process, whole(path));
    const extras = list?.match(/[\w.-]+/g)?.map(normal) ?? [];
    for (const extra of extras.filter((one) => !Object.hasOwn(project.extras, one)))
      process.stderr(`${project.name} has no extra called ${extra}.\n`);
    linked.push(await link(process, project));
    if (!has('no-deps'))
      wanted.push(
        ...requirementsOf([project.dependencies, ...extras.map((one) => project.extras[one] ?? [])].flat()),
      );
  }
  for (const { name, range } of requirementsOf(request.constraints))
    for (const one of wanted) if (one.name === name) one.range = [one.range, range].filter(Boolean).join();
  const said = await obtain(process, wanted);
  if (has('U') && wanted.length > 0)
    process.stderr('An installed package is replaced only if you name another version.\n');
  const links = linked.map((one) => `Installed ${one} from its source, for this chat.\n`).join('');
  if (!has('q'))
    process.stdout(
      (links && said.startsWith('They') ? '' : said) + links || 'There is nothing to install.\n',
    );
  return 0;
}

async function describe({ name, version, site = 'downloaded', read }: Installed): Promise<string> {
  const metadata = await read('METADATA');
  const needs = needsOf(metadata, []).map((one) => one.name);
  return `Name: ${name}\nVersion: ${version}\nSummary: ${fieldOf(metadata, 'Summary').join()}\nLocation: ${site}\nRequires: ${needs.join(', ')}\n`;
}

export const pip: Program = async (process) => {
  const at = process.args.findIndex((arg) => !/^(-q+|--quiet|--disable-pip-version-check)$/.test(arg));
  const [action = ''] = process.args.slice(at);
  const args = process.args.toSpliced(at, 1);
  if (action === 'install') return install(process, args);
  if (action === '-V' || action === '--version') {
    process.stdout(`pip of Deskhand (python ${PYTHON_VERSION.replace(/\.\d+$/, '')})\n`);
    return 0;
  }
  if (!['list', 'freeze', 'show'].includes(action))
    throw new Error(
      'only install, list, freeze and show exist here. Downloads are removed in Settings, under Sandbox.',
    );
  const { operands, get } = parseOptions(args, 'q|quiet disable-pip-version-check format=');
  const installed = await installedAt(process);
  if (action === 'show') {
    const found = operands.flatMap((name) => installed.get(normal(name)) ?? []);
    process.stdout((await Promise.all(found.map(describe))).join('---\n'));
    if (found.length === 0) throw new Error(`Package(s) not found: ${operands.join(', ')}`);
    return 0;
  }
  const rows = [...installed.values()]
    .map(({ name, version }) => ({ name, version }))
    .sort((a, b) => (a.name < b.name ? -1 : 1));
  if (get('format') === 'json') process.stdout(`${JSON.stringify(rows)}\n`);
  else if ((get('format') ?? 'freeze') !== 'freeze') throw new Error('--format is json or freeze here.');
  else for (const { name, version } of rows) process.stdout(`${name}==${version}\n`);
  return 0;
};
