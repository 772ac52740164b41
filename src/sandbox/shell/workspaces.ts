import picomatch from 'picomatch';
import { parse as parseYaml } from 'yaml';
import { isInside } from '@/base/paths';
import { decodeText } from '@/base/text';
import type { FileCalls } from '@/sandbox/kernel/calls';
import { upwardFrom, wholePath } from '@/sandbox/kernel/paths';
import { directoriesMatching, patternsOf, type Workspaces } from '@/sandbox/kernel/workspace-globs';

export interface Project {
  root: string;
  manifest: {
    name?: string;
    version?: string;
    scripts?: Record<string, string>;
    workspaces?: Workspaces;
    dependencies?: object;
    devDependencies?: object;
  };
}

/** The workspaces that `filters` name, each after those that it depends on. */
export async function workspacesOf(
  kernel: FileCalls,
  directory: string,
  filters: string[],
): Promise<Project[]> {
  async function parsed<T>(path: string, parse: (text: string) => unknown = JSON.parse): Promise<T | null> {
    const bytes = await kernel.read(path);
    return bytes && (parse(decodeText(bytes)) as T);
  }
  for (const top of upwardFrom(directory)) {
    const patterns = patternsOf(
      (await parsed<Workspaces>(`${top}/pnpm-workspace.yaml`, parseYaml)) ??
        (await parsed<Project['manifest']>(`${top}/package.json`))?.workspaces,
    );
    if (patterns.length === 0) continue;
    const all: Project[] = [];
    for (const root of await directoriesMatching(
      async (path) => (await kernel.list(path)) ?? [],
      top,
      patterns,
    )) {
      const manifest = await parsed<Project['manifest']>(`${root}/package.json`);
      if (manifest) all.push({ root, manifest });
    }
    const chosen = filters.flatMap((filter) => {
      const place = wholePath(directory, filter);
      const matching = all.filter(
        ({ root, manifest: { name = '' } }) =>
          filter === '*' ||
          picomatch.isMatch(name, filter) ||
          picomatch.isMatch(root, place) ||
          isInside(root, place),
      );
      if (matching.length === 0)
        throw new Error(`no workspace matches ${filter}. Names and paths are supported here.`);
      return matching;
    });
    const [entered, ordered] = [new Set<Project>(), [] as Project[]];
    const visit = (project: Project): void => {
      if (entered.has(project)) return;
      entered.add(project);
      const needs = { ...project.manifest.dependencies, ...project.manifest.devDependencies };
      chosen.filter(({ manifest }) => Object.hasOwn(needs, manifest.name ?? '')).forEach(visit);
      ordered.push(project);
    };
    chosen.forEach(visit);
    return ordered;
  }
  throw new Error('this project has no workspaces.');
}
