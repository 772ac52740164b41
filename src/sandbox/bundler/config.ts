import { context, type BuildContext } from 'esbuild-wasm';
import { existsSync, readFileSync } from 'fs';
import { createRequire, isBuiltin } from 'module';
import { join, resolve } from 'path';
import { pathToFileURL } from 'url';
import * as util from 'util';

/** What is read of a project's Vite configuration. */
export interface Config {
  root: string;
  base: string;
  publicDirectory: string;
  aliases: { find: string | RegExp; replacement: string }[];
  define: Record<string, string>;
  env: Record<string, string>;
  proxy: Record<string, string | { target: string; rewrite?: (path: string) => string }>;
  /** The packages that its plugins come from. */
  plugins: string[];
}

interface Written extends Partial<Pick<Config, 'root' | 'base'>> {
  publicDir?: string;
  resolve?: { alias?: Record<string, string> | Config['aliases'] };
  define?: Record<string, unknown>;
  server?: { proxy?: Config['proxy'] };
  plugins?: unknown[];
}

const project = process.cwd();
const contexts = new Map<string, BuildContext<{ write: false }>>();

/** Those that the user has not allowed are hidden, and so absent. */
function loadEnv(mode = 'development', directory = project, prefix = 'VITE_'): Record<string, string> {
  const files = ['', '.local', `.${mode}`, `.${mode}.local`].map((ending) =>
    join(directory, `.env${ending}`),
  );
  const entries = files
    .filter(existsSync)
    .flatMap((file) => Object.entries(util.parseEnv(readFileSync(file, 'utf8'))));
  return Object.fromEntries(entries.filter(([name]) => name.startsWith(prefix))) as Record<string, string>;
}

/** Plugins are not loaded. Whatever is called of one gives the name of its package. */
function standIn(name: string): unknown {
  if (isBuiltin(name)) return createRequire(`${project}/`)(name);
  const same = (value: unknown): unknown => value;
  if (/^(vite|vitest\/config)$/.test(name))
    return { defineConfig: same, normalizePath: same, loadEnv, configDefaults: { exclude: [], include: [] } };
  const plugin = (): object => ({ name });
  return Object.setPrototypeOf(
    plugin,
    new Proxy({}, { get: (_, key) => (key === '__esModule' ? undefined : plugin) }),
  );
}

async function evaluate(file: string): Promise<Written> {
  const places = {
    __dirname: project,
    'import.meta.dirname': project,
    'import.meta.url': pathToFileURL(file).href,
  };
  const define = Object.fromEntries(
    Object.entries(places).map(([name, value]) => [name, JSON.stringify(value)]),
  );
  const options = {
    bundle: true,
    platform: 'node',
    packages: 'external',
    logLevel: 'silent',
    write: false,
  } as const;
  const builder = contexts.get(file) ?? (await context({ ...options, entryPoints: [file], define }));
  contexts.set(file, builder);
  const module = { exports: {} as { default?: unknown } };
  const code = (await builder.rebuild()).outputFiles[0]?.text ?? '';
  // oxlint-disable-next-line no-implied-eval -- This runs in the sandbox, as all of a project's code does.
  (new Function('module', 'exports', 'require', code) as (...args: unknown[]) => void)(
    module,
    module.exports,
    standIn,
  );
  const given = module.exports.default ?? module.exports;
  return (typeof given === 'function' ? given({ command: 'serve', mode: 'development' }) : given) as Written;
}

export async function readConfig(): Promise<Config> {
  const file = ['js', 'mjs', 'ts', 'cjs', 'mts']
    .map((ending) => join(project, `vite.config.${ending}`))
    .find(existsSync);
  const written = file ? await evaluate(file) : {};
  const root = resolve(project, written.root ?? '');
  const alias = written.resolve?.alias ?? [];
  const plugins = (written.plugins ?? []).flat(8).filter(Boolean) as { name?: string }[];
  return {
    root,
    base: written.base?.startsWith('/') ? written.base.replace(/\/?$/, '/') : '/',
    publicDirectory: resolve(root, written.publicDir || 'public'),
    aliases: Array.isArray(alias)
      ? alias
      : Object.entries(alias).map(([find, replacement]) => ({ find, replacement })),
    define: Object.fromEntries(
      Object.entries(written.define ?? {}).map(([name, value]) => [
        name,
        typeof value === 'string' ? value : (JSON.stringify(value) ?? 'undefined'),
      ]),
    ),
    env: loadEnv('development', root),
    proxy: written.server?.proxy ?? {},
    plugins: plugins.map(({ name }) => name ?? 'a plugin without a name'),
  };
}
