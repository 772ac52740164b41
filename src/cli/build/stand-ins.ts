import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { zipSync } from 'fflate';
import { transform } from 'sucrase';
import type { StandIn } from '../../sandbox/kernel/stand-in-names.ts';

type Files = Record<string, Uint8Array>;

const ROOT = fileURLToPath(new URL('../../../', import.meta.url));
const NEEDLESS =
  /\.(d\.[cm]?ts|map|flow)$|(^|\/)(README|CHANGELOG)|^node_modules\/|(^|\/)browser(\.min)?\.js$/;

/** A package that is installed here as `installed`, under the name that programs ask for. */
function copyOf(installed: string, name = installed, neededBy = ''): Files {
  const nested = path.join(ROOT, 'node_modules', neededBy, 'node_modules', installed);
  const home = existsSync(nested) ? nested : path.join(ROOT, 'node_modules', installed);
  const files = readdirSync(home, { recursive: true, encoding: 'utf8' })
    .map((file) => file.replaceAll('\\', '/'))
    .filter((file) => !NEEDLESS.test(file) && statSync(path.join(home, file)).isFile())
    .sort();
  return Object.fromEntries(
    files.map((file) => [`node_modules/${name}/${file}`, readFileSync(path.join(home, file))]),
  );
}

function ours(file: string, format: 'module' | 'commonjs'): Uint8Array {
  const source = readFileSync(path.join(ROOT, 'src/sandbox', file), 'utf8');
  const transforms = format === 'module' ? (['typescript'] as const) : (['typescript', 'imports'] as const);
  return Buffer.from(
    transform(source.replaceAll("'vite-7'", "'./vite-7.js'").replaceAll("'esbuild-wasm'", "'esbuild'"), {
      transforms: [...transforms],
      disableESTransforms: true,
    }).code,
  );
}

function vite(): Files {
  const needs = ['fdir', 'picomatch', 'postcss', 'tinyglobby', 'nanoid', 'picocolors', 'source-map-js'];
  const files: Files = Object.assign(
    copyOf('vite-7', 'vite'),
    ...needs.map((name) => copyOf(name, name, /nanoid|colors|map/.test(name) ? 'postcss' : 'vite-7')),
  ) as Files;
  const entries = 'node_modules/vite/dist/node';
  return {
    ...files,
    [`${entries}/vite-7.js`]: files[`${entries}/index.js`] as Uint8Array,
    [`${entries}/index.js`]: ours('node/stand-ins/vite.ts', 'module'),
    [`${entries}/internal.js`]: ours('node/stand-ins/vite-internal.ts', 'module'),
  };
}

const CONTENTS: Record<StandIn, () => Files> = {
  esbuild: () => copyOf('esbuild-wasm', 'esbuild'),
  rollup: () => copyOf('@rollup/wasm-node', 'rollup'),
  vite,
  bundler: () =>
    Object.fromEntries(
      readdirSync(path.join(ROOT, 'src/sandbox/bundler')).map((file) => [
        file.replace(/ts$/, 'js'),
        ours(`bundler/${file}`, 'commonjs'),
      ]),
    ),
  'unrs-resolver': () =>
    ({
      ...Object.assign({}, ...['enhanced-resolve', 'tapable', 'graceful-fs'].map((name) => copyOf(name))),
      'node_modules/unrs-resolver/index.js': ours('node/stand-ins/unrs-resolver.ts', 'commonjs'),
    }) as Files,
};

/** Each as a ZIP file. The date is fixed, so that a file's name changes only with what it holds. */
export function packStandIns(): Record<string, Uint8Array> {
  return Object.fromEntries(
    Object.entries(CONTENTS).map(([name, files]) => [
      name,
      zipSync(files(), { level: 3, mtime: '2020-01-01T12:00' }),
    ]),
  );
}
