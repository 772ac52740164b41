import { baseName, childOf } from '@/base/paths';
import { manifestIn, textOf, type Files } from './manifests';

const MAX_DIRECTORIES = 30;

/** By the name of a manifest or of a source file. */
const UNRUNNABLE_FILES: [RegExp, string][] = [
  [/^go\.(mod|work)$|\.go$/, 'Go'],
  [/^cargo\.toml$|\.rs$/, 'Rust'],
  [/^pom\.xml$|\.gradle(\.kts)?$|\.java$/, 'Java'],
  [/\.kt$/, 'Kotlin'],
  [/^build\.sbt$|\.scala$/, 'Scala'],
  [/\.(csproj|fsproj|slnx?|cs|fs)$/, '.NET'],
  [/^cmakelists\.txt$|^meson\.build$|\.(c|cc|cpp|h|hpp)$/, 'C/C++'],
  [/^gemfile$|\.rb$/, 'Ruby'],
  [/^composer\.json$|\.php$/, 'PHP'],
  [/\.swift$/, 'Swift'],
  [/^pubspec\.yaml$|\.dart$/, 'Dart'],
  [/\.exs?$/, 'Elixir'],
  [/\.(cabal|hs)$/, 'Haskell'],
  [/\.zig$/, 'Zig'],
  [/^deno\.jsonc?$/, 'Deno'],
];

/** Programs in a script that are native, or that drive a browser. */
const UNRUNNABLE_TOOLS =
  /(?<![\w.:/-])(playwright|cypress|karma|biome|oxlint|tsgo|turbo|nx|bun|deno|cargo|go|docker)(?= |$)/;

/** Of each group, the first that the project has. */
const SCRIPTS = [
  ['test', 'test:unit'],
  ['typecheck', 'type-check', 'check-types', 'check:types', 'test:types', 'types', 'tsc'],
  ['lint', 'check:lint'],
  ['format:check', 'check:format', 'prettier:check', 'fmt:check'],
];
/** A placeholder, or a script that never ends or that mends what it should report. */
const NO_CHECK = /no test specified|--(watch|watchAll|fix|write)(?![\w-]|=false)|prettier .*-w\b/;

const SKIPPED =
  /^(\..*|node_modules|vendor|third_party|target|dist|build|venv|docs?|examples?|fixtures|testdata)$/i;

export interface Proposal {
  commands: string[];
  unrunnable: string[];
}

export function unrunnableAmong(paths: string[]): string[] {
  const names = paths.map((path) => baseName(path).toLowerCase());
  return UNRUNNABLE_FILES.filter(([pattern]) => names.some((name) => pattern.test(name))).map(
    ([, language]) => language,
  );
}

async function fromScripts(files: Files, directory: string, names: string[]): Promise<Proposal> {
  const { scripts, packageManager } = await manifestIn(files, directory);
  const byLock = names.includes('pnpm-lock.yaml') ? 'pnpm' : names.includes('yarn.lock') ? 'yarn' : 'npm';
  const manager = /^(npm|pnpm|yarn)@/.exec(packageManager)?.[1] ?? byLock;
  /** A script with all that it runs. */
  function reachedFrom(name: string, reached = new Set<string>()): Set<string> {
    if (!Object.hasOwn(scripts, name) || reached.has(name)) return reached;
    reached.add(name);
    const called = [...(scripts[name] ?? '').matchAll(/\b(?:npm|pnpm|yarn) (?:run )?(?:-s )?([\w:-]+)/g)];
    for (const other of [`pre${name}`, `post${name}`, ...called.map(([, script = '']) => script)])
      reachedFrom(other, reached);
    return reached;
  }
  const proposal: Proposal = { commands: [], unrunnable: [] };
  const covered = new Set<string>();
  for (const group of SCRIPTS) {
    for (const name of group.filter((one) => scripts[one])) {
      if (covered.has(name)) break;
      const reached = [...reachedFrom(name)];
      const text = reached.map((one) => scripts[one]).join(' && ');
      const tool = UNRUNNABLE_TOOLS.exec(text)?.[1];
      if (tool) proposal.unrunnable.push(tool);
      if (tool || NO_CHECK.test(text)) continue;
      proposal.commands.push(name === 'test' ? `${manager} test` : `${manager} run ${name}`);
      for (const one of reached) covered.add(one);
      break;
    }
  }
  return proposal;
}

async function fromPython(files: Files, directory: string, names: string[]): Promise<string[]> {
  const manifests = names.filter((name) =>
    /^(pyproject\.toml|setup\.(py|cfg)|tox\.ini|requirements.*\.txt)$/.test(name),
  );
  const texts = await Promise.all(manifests.map((name) => textOf(files, childOf(directory, name))));
  if (
    names.includes('pytest.ini') ||
    names.includes('conftest.py') ||
    texts.some((text) => /\bpytest\b/.test(text))
  )
    return ['pytest'];
  for (const place of ['.', 'tests', 'test'].filter((name) => name === '.' || names.includes(name))) {
    const path = place === '.' ? directory : childOf(directory, place);
    const entries = ((await files.list(path)) ?? []).map(({ name }) => name);
    const test = entries.find((name) => /^test_.*\.py$|_test\.py$/.test(name));
    if (!test) continue;
    const text = await textOf(files, childOf(path, test));
    if (!test.startsWith('test') || !/\bTestCase\b/.test(text) || /\bpytest\b/.test(text)) return ['pytest'];
    const isFound = place === '.' || entries.includes('__init__.py');
    return [isFound ? 'python -m unittest' : `python -m unittest discover -s ${place}`];
  }
  return [];
}

async function proposeIn(files: Files, directory: string): Promise<Proposal & { directories: string[] }> {
  const entries = (await files.list(directory)) ?? [];
  const names = entries.map(({ name }) => name);
  const scripts = await fromScripts(files, directory, names);
  const commands = [...scripts.commands, ...(await fromPython(files, directory, names))];
  const languages = unrunnableAmong(entries.filter(({ kind }) => kind === 'file').map(({ name }) => name));
  const makefile = names.find((name) => /^(GNUm|[Mm])akefile$/.test(name));
  if (makefile && commands.length + languages.length === 0) {
    const target = /^(test|check)\s*:(?!=)/m.exec(await textOf(files, childOf(directory, makefile)))?.[1];
    if (target) commands.push(`make ${target}`);
  }
  const directories = entries.filter(({ kind, name }) => kind === 'directory' && !SKIPPED.test(name));
  return {
    commands,
    unrunnable: [...languages, ...scripts.unrunnable],
    directories: directories.map(({ name }) => name),
  };
}

/** The checks that a folder's manifests suggest. If it has none of its own, those of the directories in it. */
export async function proposeChecks(files: Files, root: string): Promise<Proposal> {
  const { commands, unrunnable, directories } = await proposeIn(files, root);
  if (commands.length + unrunnable.length > 0) return { commands, unrunnable };
  for (const name of directories
    .filter((one) => /^[\p{L}\d_][\p{L}\d_. -]*$/u.test(one))
    .slice(0, MAX_DIRECTORIES)) {
    const inner = await proposeIn(files, childOf(root, name));
    commands.push(
      ...inner.commands.map((command) => `cd ${name.includes(' ') ? `'${name}'` : name} && ${command}`),
    );
    unrunnable.push(...inner.unrunnable);
  }
  return { commands, unrunnable };
}
