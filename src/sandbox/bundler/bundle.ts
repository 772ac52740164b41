import { context, type BuildContext, type BuildOptions, type Message } from 'esbuild-wasm';
import { existsSync, readdirSync, readFileSync } from 'fs';
import { dirname, join, relative } from 'path';
import type { Config } from './config';
import { viteImports } from './plugins';

const ASSETS = 'svg png jpg jpeg gif webp avif ico woff woff2 ttf otf eot mp3 mp4 ogg wav webm pdf txt'.split(
  ' ',
);
/** The preview does what these do, or they leave a page as it is. */
const KNOWN_PLUGINS =
  /^(@vitejs\/plugin-react(-swc|-oxc)?|@preact\/preset-vite|@tailwindcss\/vite|vite-tsconfig-paths|vite-plugin-(checker|dts|eslint))$/;
const MODULE_SCRIPT = /<!--.*?-->|<script\b(?=[^>]*\btype=["']?module\b)([^>]*)>(.*?)<\/script\s*>/gis;

export interface Bundle {
  html: string;
  /** By name, such as `@bundle.js`. */
  files: Map<string, Uint8Array>;
  unsupported: string[];
}

let kept: { key: string; builder: BuildContext<{ write: false }> } | undefined;

function optionsFor(config: Config, page: string, entry: string): BuildOptions & { write: false } {
  const env = {
    ...config.env,
    MODE: 'development',
    DEV: true,
    PROD: false,
    SSR: false,
    BASE_URL: config.base,
  };
  return {
    stdin: { contents: entry, resolveDir: dirname(page), sourcefile: relative(dirname(page), page) },
    outfile: '@bundle.js',
    bundle: true,
    write: false,
    format: 'esm',
    sourcemap: 'external',
    sourcesContent: false,
    logLevel: 'silent',
    conditions: ['module', 'development', 'style'],
    jsx: 'automatic',
    jsxImportSource: config.plugins.includes('@preact/preset-vite') ? 'preact' : undefined,
    // Vite's templates keep their settings in a file that tsconfig.json only refers to, which esbuild does not follow.
    tsconfig: [join(process.cwd(), 'tsconfig.app.json')].find(existsSync),
    loader: Object.fromEntries(ASSETS.map((ending) => [`.${ending}`, 'dataurl'])),
    define: {
      'process.env.NODE_ENV': '"development"',
      'import.meta.env': JSON.stringify(env),
      ...config.define,
    },
    plugins: [viteImports(config)],
  };
}

export function describeMessage({ text, location }: Message): string {
  return location
    ? `${location.file}:${location.line}:${location.column + 1}: ${text}\n${location.lineText.trim().slice(0, 200)}`
    : text;
}

export function unsupportedIn({ plugins }: Config): string[] {
  const postcss = readdirSync(process.cwd()).filter((name) => /^(postcss\.config\.|\.postcssrc)/.test(name));
  return [...new Set(plugins.filter((name) => !KNOWN_PLUGINS.test(name))), ...postcss];
}

/** One script and one style sheet take the place of the page's module scripts. */
export async function bundle(config: Config, page: string): Promise<Bundle> {
  const source = readFileSync(page, 'utf8').replace(/%(VITE_\w+|BASE_URL)%/g, (whole, name: string) =>
    name === 'BASE_URL' ? config.base : (config.env[name] ?? whole),
  );
  let entry = '';
  const html = source.replace(
    MODULE_SCRIPT,
    (whole: string, attributes: string | undefined, code: string, at: number) => {
      if (attributes === undefined) return whole;
      const address = /\bsrc=["']?([^"'\s>]+)/.exec(attributes)?.[1];
      // So that a mistake in the page's own code has the page's line.
      entry += '\n'.repeat(source.slice(0, at).split('\n').length - entry.split('\n').length);
      entry += address
        ? `import ${JSON.stringify(/^(\.{0,2}\/|https?:)/.test(address) ? address : `./${address}`)};`
        : `${code};`;
      return '';
    },
  );
  const options = optionsFor(config, page, entry);
  const key = JSON.stringify([options, config], (_, value: unknown) =>
    value instanceof RegExp ? String(value) : value,
  );
  if (kept?.key !== key) {
    await kept?.builder.dispose();
    kept = undefined;
    kept = { key, builder: await context(options) };
  }
  const { outputFiles } = await kept.builder.rebuild();
  const files = new Map(
    outputFiles.map(({ path, contents }) => [path.slice(path.lastIndexOf('/') + 1), contents]),
  );
  const code = outputFiles.find(({ path }) => path.endsWith('.js'))?.text ?? '';
  const absent = [...code.matchAll(/import_meta_env_default\.(VITE_\w+)/g)]
    .map(([, name = '']) => name)
    .filter((name) => !(name in config.env));
  const tags = `${files.has('@bundle.css') ? '<link rel="stylesheet" href="/@bundle.css">' : ''}<script type="module" src="/@bundle.js"></script>`;
  return {
    html: html.replace(/<\/head\s*>|$/i, (end) => tags + end),
    files,
    unsupported: [
      ...new Set([
        ...absent.map((name) => `import.meta.env.${name} (.env)`),
        ...(code.match(/import\.meta\.glob/) ?? []),
      ]),
    ],
  };
}
