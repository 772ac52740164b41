import type { DirectoryEntry } from '@/base/entries';
import { hasCode } from '@/base/errors';
import { childOf, relativeTo } from '@/base/paths';
import { decodeText, linesOf } from '@/base/text';
import type { FileStore } from '@/core/workspace/disk/disk';
import type { Folder } from '@/core/workspace/records';
import { listVisible } from '@/core/workspace/search/walk';
import { openVeil } from '@/core/workspace/veil/veil';
import { Workspace } from '@/core/workspace/workspace';
import type { FoundProject, Scan } from '@/features/work/contract';
import { gistOfReadme } from './readme';

const MAX_DEPTH = 3;
const MAX_DIRECTORIES = 1000;

/** A directory with one of these files is a package, in that language or for that platform. */
const MANIFESTS: [RegExp, string][] = [
  [/^package\.json$/i, 'Node.js'],
  [/^deno\.jsonc?$/i, 'Deno'],
  [/^(pyproject\.toml|setup\.py|requirements\.txt|pipfile)$/i, 'Python'],
  [/^cargo\.toml$/i, 'Rust'],
  [/^go\.(mod|work)$/i, 'Go'],
  [/^pom\.xml$/i, 'Maven'],
  [/^(build|settings)\.gradle(\.kts)?$/i, 'Gradle'],
  [/^gemfile$/i, 'Ruby'],
  [/^composer\.json$/i, 'PHP'],
  [/\.(csproj|fsproj|slnx?)$/i, '.NET'],
  [/^package\.swift$/i, 'Swift'],
  [/^pubspec\.yaml$/i, 'Dart'],
  [/^mix\.exs$/i, 'Elixir'],
  [/^cmakelists\.txt$/i, 'CMake'],
];
const OTHER_MARKERS: [RegExp, string][] = [
  [/^tsconfig\.json$/i, 'TypeScript'],
  [/^(dockerfile|(docker-)?compose\.ya?ml)$/i, 'Docker'],
  [/\.tf$/i, 'Terraform'],
];

/** Frameworks, by the way in which a manifest names them as a dependency. */
const FRAMEWORKS: [manifest: RegExp, pattern: (name: string) => RegExp, names: string[]][] = [
  [
    /^package\.json$/i,
    (name) => new RegExp(`"@?${name}(/core)?"\\s*:\\s*"(?:[\\^~<>=*\\d]|latest|workspace:|catalog:)`, 'i'),
    [
      'TypeScript',
      'React',
      'Next',
      'Vue',
      'Nuxt',
      'Svelte',
      'Angular',
      'Astro',
      'Vite',
      'Express',
      'Electron',
    ],
  ],
  [
    /^(pyproject\.toml|requirements\.txt|pipfile)$/i,
    (name) => new RegExp(`(^|["'])${name}\\s*([=<>~!["';]|$)`, 'im'),
    ['Django', 'Flask', 'FastAPI'],
  ],
  [/^gemfile$/i, (name) => new RegExp(`gem\\s+["']${name}["']`, 'i'), ['Rails']],
];

/** Other people's code, build output and samples: manifests there are not the folder's own. */
const SKIPPED = /^(\..*|node_modules|vendor|third_party|target|dist|build|venv|fixtures|testdata)$/i;

/** A read-only view of one folder that belongs to no chat. Secrets are hidden as they are everywhere. */
export async function openFolder(store: FileStore, folder: Folder): Promise<Workspace> {
  const mounts = [{ folder, writable: false }];
  return new Workspace(store, {
    chatId: '',
    mounts,
    workingDirectory: `/${folder.name}`,
    readOnly: true,
    veil: await openVeil(store, mounts),
    draft: [],
  });
}

interface Directory {
  path: string;
  entries: DirectoryEntry[];
}

function marks({ entries }: Directory, markers: [RegExp, string][]): string[] {
  return markers
    .filter(([pattern]) => entries.some(({ name, kind }) => kind === 'file' && pattern.test(name)))
    .map(([, label]) => label);
}

async function readText(workspace: Workspace, { path, entries }: Directory, name: RegExp): Promise<string> {
  const file = entries.find((entry) => entry.kind === 'file' && name.test(entry.name));
  const bytes = await (file &&
    workspace.read(childOf(path, file.name)).catch((error: unknown) => {
      if (hasCode(error, 'file_too_large')) return null;
      throw error;
    }));
  return bytes ? linesOf(decodeText(bytes)).join('\n') : '';
}

async function stackOf(workspace: Workspace, directory: Directory): Promise<string[]> {
  const stack = marks(directory, [...MANIFESTS, ...OTHER_MARKERS]);
  for (const [manifest, pattern, names] of FRAMEWORKS) {
    const text = await readText(workspace, directory, manifest);
    stack.push(...names.filter((name) => pattern(name).test(text)));
  }
  return stack;
}

/** The nearest directories below `root` that are `wanted`. One that is found is not entered. */
async function findBelow(
  workspace: Workspace,
  root: Directory,
  wanted: (directory: Directory) => boolean | Promise<boolean>,
): Promise<Directory[]> {
  const found: Directory[] = [];
  let level = [root];
  let budget = MAX_DIRECTORIES;
  for (let depth = 0; depth < MAX_DEPTH; depth++) {
    const paths = level
      .flatMap(({ path, entries }) =>
        entries
          .filter(({ name, kind }) => kind === 'directory' && !SKIPPED.test(name))
          .map(({ name }) => childOf(path, name)),
      )
      .slice(0, budget);
    budget -= paths.length;
    level = [];
    for (const directory of await Promise.all(paths.map((path) => visit(workspace, path)))) {
      ((await wanted(directory)) ? found : level).push(directory);
    }
  }
  return found.sort((a, b) => (a.path < b.path ? -1 : 1));
}

async function visit(workspace: Workspace, path: string): Promise<Directory> {
  return { path, entries: (await listVisible(workspace, path)).entries };
}

function isPackage(directory: Directory): boolean {
  return marks(directory, MANIFESTS).length > 0;
}

export async function scanDirectory(workspace: Workspace, path: string): Promise<Scan> {
  const root = await visit(workspace, path);
  const packages = await findBelow(workspace, root, isPackage);
  const stacks = await Promise.all([root, ...packages].map((directory) => stackOf(workspace, directory)));
  return {
    stack: [...new Set(stacks.flat())],
    packages: packages.map((directory) => relativeTo(path, directory.path)),
    readme: gistOfReadme(await readText(workspace, root, /^readme(\.(md|markdown|rst|txt))?$/i)),
  };
}

/** The packages and git repositories below a parent folder. */
export async function findProjectsBelow(workspace: Workspace, path: string): Promise<FoundProject[]> {
  const isProject = async (directory: Directory): Promise<boolean> =>
    isPackage(directory) ||
    ((await workspace.list(directory.path)) ?? []).some(({ name }) => name === '.git');
  const found = await findBelow(workspace, await visit(workspace, path), isProject);
  return Promise.all(
    found.map(async (directory) => ({
      path: relativeTo(path, directory.path),
      stack: [...new Set(await stackOf(workspace, directory))],
    })),
  );
}
