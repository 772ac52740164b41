import { parse } from 'smol-toml';
import { baseName } from '@/base/paths';
import type { Calls } from '@/sandbox/kernel/calls';
import { wholePath } from '@/sandbox/kernel/paths';
import { textAt } from './environment';
import { normal } from './requirements';

type Lists = Record<string, string[]>;
type EntryPoints = Record<string, Record<string, string>>;

/** What a Python project declares. No build tool is run to find it out. */
export interface Project {
  root: string;
  name: string;
  /** Absent if only a build could tell. */
  version?: string;
  python?: string;
  dependencies: string[];
  extras: Lists;
  /** Dependency groups (PEP 735), and Poetry's. */
  groups: Lists;
  entryPoints: EntryPoints;
  /** The directories that hold its packages. */
  paths: string[];
}

type PoetryNeed =
  string | { version?: string; extras?: string[]; optional?: boolean; markers?: string; python?: string };
type PoetryNeeds = Record<string, PoetryNeed>;

interface Manifest {
  project?: {
    name?: string;
    version?: string;
    dynamic?: string[];
    'requires-python'?: string;
    dependencies?: string[];
    'optional-dependencies'?: Lists;
    scripts?: Record<string, string>;
    'entry-points'?: EntryPoints;
  };
  'dependency-groups'?: Record<string, (string | { 'include-group': string })[]>;
  tool?: {
    setuptools?: {
      'package-dir'?: Record<string, string>;
      packages?: { find?: { where?: string[] } };
      dynamic?: {
        version?: { attr?: string; file?: string | string[] };
        dependencies?: { file: string | string[] };
      };
    };
    hatch?: { version?: { path?: string }; build?: { targets?: { wheel?: { packages?: string[] } } } };
    uv?: { 'dev-dependencies'?: string[] };
    poetry?: {
      name?: string;
      version?: string;
      packages?: { from?: string }[];
      dependencies?: PoetryNeeds;
      'dev-dependencies'?: PoetryNeeds;
      group?: Record<string, { dependencies?: PoetryNeeds }>;
      extras?: Lists;
      scripts?: Record<string, string>;
      plugins?: EntryPoints;
    };
  };
}

/** Poetry's `^1.2`, `~1.2` and `1.2` as PEP 440 writes them. */
function poetryRange(range = '*'): string {
  const one = (part: string): string => {
    const [, sign, version = ''] = /^(\^|~(?!=)|)(\d.*)$/.exec(part) ?? [];
    if (!sign) return part === '*' ? '' : sign === '' ? `==${version}` : part;
    const numbers = version.split('.').map((digits) => Number.parseInt(digits));
    const at = Math.min(numbers.length - 1, sign === '~' ? 1 : [...numbers, 1].findIndex(Boolean));
    return `>=${version},<${[...numbers.slice(0, at), (numbers[at] ?? 0) + 1].join('.')}`;
  };
  return range.replaceAll(' ', '').split(',').map(one).join(',');
}

function poetryNeeds(needs: PoetryNeeds = {}, optional?: string[]): string[] {
  return Object.entries(needs).flatMap(([name, given]) => {
    const need = typeof given === 'string' ? { version: given } : given;
    if (name === 'python' || (optional ? !optional.includes(name) : need.optional)) return [];
    if (!need.version) return `${name} @ ${JSON.stringify(given)}`;
    const pythons = poetryRange(need.python).split(',').filter(Boolean);
    const markers = [
      ...pythons.map((part) => part.replace(/^(\D+)(.*)/, 'python_full_version $1 "$2"')),
      ...(need.markers ? [`(${need.markers})`] : []),
    ];
    const extras = need.extras ? `[${need.extras.join()}]` : '';
    return `${name}${extras}${poetryRange(need.version)}${markers.length > 0 ? `; ${markers.join(' and ')}` : ''}`;
  });
}

const mapped = <From, To>(
  record: Record<string, From> = {},
  change: (value: From) => To,
): Record<string, To> =>
  Object.fromEntries(Object.entries(record).map(([name, value]) => [normal(name), change(value)]));

function groupsOf({ 'dependency-groups': declared, tool }: Manifest): Lists {
  const groups = mapped(declared, (group) => group);
  const expand = (name: string, above: string[]): string[] =>
    (above.includes(name) ? [] : (groups[name] ?? [])).flatMap((one) =>
      typeof one === 'string' ? one : expand(normal(one['include-group']), [...above, name]),
    );
  const all = {
    ...mapped(tool?.poetry?.group, (group) => poetryNeeds(group.dependencies)),
    ...Object.fromEntries(Object.keys(groups).map((name) => [name, expand(name, [])])),
  };
  const older = [
    ...(tool?.uv?.['dev-dependencies'] ?? []),
    ...poetryNeeds(tool?.poetry?.['dev-dependencies']),
  ];
  return older.length > 0 ? { ...all, dev: [...(all.dev ?? []), ...older] } : all;
}

async function pathsOf(kernel: Calls, root: string, { tool }: Manifest): Promise<string[]> {
  const named = [
    tool?.setuptools?.['package-dir']?.[''] ?? [],
    tool?.setuptools?.packages?.find?.where ?? [],
    tool?.hatch?.build?.targets?.wheel?.packages?.map((path) => `${path}/..`) ?? [],
    tool?.poetry?.packages?.map(({ from = '.' }) => from) ?? [],
  ].flat();
  if (named.length > 0) return [...new Set(named.map((path) => wholePath(root, path)))];
  const isLayout = (await kernel.find(`${root}/src`)) && !(await kernel.find(`${root}/src/__init__.py`));
  return [isLayout ? `${root}/src` : root];
}

/** A version that is kept in a file, as flit, Hatch and setuptools look for it. */
async function versionIn(
  kernel: Calls,
  { root, name, paths }: Project,
  { tool }: Manifest,
): Promise<string | undefined> {
  const { attr = `${name.replaceAll('-', '_')}.__version__`, file = [] } =
    tool?.setuptools?.dynamic?.version ?? {};
  const [plain] = [file].flat();
  if (plain) return (await textAt(kernel, wholePath(root, plain)))?.trim();
  const steps = attr.split('.');
  const assigned = new RegExp(`^(?:${steps.pop()}|VERSION)\\b.*?=\\s*['"]v?(\\d[^'"]*)`, 'm');
  const module = `${paths[0]}/${steps.join('/')}`;
  const sources = ['/__init__.py', '.py', '/_version.py', '/__version__.py', '/version.py'].map(
    (end) => module + end,
  );
  for (const path of [tool?.hatch?.version?.path ?? [], sources].flat()) {
    const version = assigned.exec((await textAt(kernel, wholePath(root, path))) ?? '')?.[1];
    if (version) return version;
  }
  return undefined;
}

/** Undefined if `pyproject.toml` does not describe the project, which leaves `setup.py` and `setup.cfg`. */
export async function manifestAt(kernel: Calls, root: string): Promise<Manifest | undefined> {
  const manifest = parse((await textAt(kernel, `${root}/pyproject.toml`)) ?? '') as Manifest;
  return manifest.project || manifest.tool?.poetry ? manifest : undefined;
}

export async function projectOf(kernel: Calls, root: string, manifest: Manifest): Promise<Project> {
  const { project: declared = {}, tool: { poetry = {}, setuptools } = {} } = manifest;
  const listed = [setuptools?.dynamic?.dependencies?.file ?? []].flat();
  const texts = await Promise.all(listed.map((file) => textAt(kernel, wholePath(root, file))));
  const lines = texts.flatMap((text = '') => text.replace(/(^|\s)#.*/gm, '').match(/\S.*/g) ?? []);
  const project: Project = {
    root,
    name: normal(declared.name ?? poetry.name ?? baseName(root)),
    version: declared.version ?? poetry.version,
    python: declared['requires-python'],
    dependencies: declared.dependencies ?? [...lines, ...poetryNeeds(poetry.dependencies)],
    extras: {
      ...mapped(poetry.extras, (names) => poetryNeeds(poetry.dependencies, names)),
      ...mapped(declared['optional-dependencies'], (needs) => needs),
    },
    groups: groupsOf(manifest),
    entryPoints: {
      ...poetry.plugins,
      ...declared['entry-points'],
      console_scripts: { ...poetry.scripts, ...declared.scripts },
    },
    paths: await pathsOf(kernel, root, manifest),
  };
  return { ...project, version: project.version ?? (await versionIn(kernel, project, manifest)) };
}
