import type { OnLoadResult, Plugin } from 'esbuild-wasm';
import { existsSync, readFileSync, statSync } from 'fs';
import { dirname, join } from 'path';
import type { Config } from './config';
import { compileTailwind } from './tailwind';

const NEEDS_COMPILER: Record<string, string> = {
  vue: 'Vue',
  svelte: 'Svelte',
  astro: 'Astro',
  scss: 'Sass',
  sass: 'Sass',
  less: 'Less',
  styl: 'Stylus',
  mdx: 'MDX',
};

const isFile = (path: string): boolean => existsSync(path) && statSync(path).isFile();
const refusal = (what: string): OnLoadResult => ({
  errors: [{ text: `${what} is not supported in a preview.` }],
});
const escaped = (text: string): string => text.replace(/[^\w/@-]/g, '\\$&');

/** Vite's own ways to name a file. A hook costs a round trip to esbuild, so each has a narrow filter. */
export function viteImports({ root, base, publicDirectory, aliases, plugins }: Config): Plugin {
  return {
    name: 'preview',
    setup(build) {
      for (const { find, replacement } of aliases) {
        const filter =
          typeof find === 'string' ? new RegExp(`^${escaped(find.replace(/\/$/, ''))}(/|$)`) : find;
        build.onResolve({ filter }, ({ path, kind, resolveDir, pluginData }) =>
          pluginData
            ? undefined
            : build.resolve(path.replace(find, replacement), { kind, resolveDir, pluginData: true }),
        );
      }
      build.onResolve({ filter: /^\/[^/]/ }, ({ path, kind, resolveDir }) => {
        const bare = path.replace(/[?#].*/, '');
        if (isFile(join(publicDirectory, bare)))
          return {
            path: base + path.slice(1),
            ...(/^(url-token|import-rule)$/.test(kind) ? { external: true } : { namespace: 'public' }),
          };
        const isWhole = existsSync(dirname(bare)) && bare.split('/').length > 2;
        return isWhole ? undefined : build.resolve(`.${path}`, { kind, resolveDir: root || resolveDir });
      });
      build.onResolve({ filter: /^virtual:/ }, ({ path }) => refusal(`${path}, which a plugin makes,`));
      build.onLoad({ filter: /^/, namespace: 'public' }, ({ path }) => ({ contents: path, loader: 'text' }));
      build.onResolve({ filter: /\?[a-z&]+$/ }, async ({ path, kind, resolveDir }) => {
        const [file = '', query = ''] = path.split('?');
        if (!/^(raw|url|inline|no-inline)$/.test(query))
          return kind === 'url-token' ? undefined : refusal(`?${query}`);
        const found = await build.resolve(file, { kind, resolveDir });
        const isText = query === 'raw' || (query === 'inline' && file.endsWith('.css'));
        return found.errors.length > 0 ? found : { path: found.path, namespace: isText ? 'text' : 'dataurl' };
      });
      for (const loader of ['text', 'dataurl'] as const)
        build.onLoad({ filter: /^/, namespace: loader }, ({ path }) => ({
          contents: readFileSync(path),
          loader,
        }));
      build.onLoad({ filter: new RegExp(`\\.(${Object.keys(NEEDS_COMPILER).join('|')})$`) }, ({ path }) =>
        refusal(NEEDS_COMPILER[path.split('.').pop() ?? ''] ?? path),
      );
      if (plugins.includes('@tailwindcss/vite'))
        build.onLoad({ filter: /\.css$/, namespace: 'file' }, async ({ path }) => {
          const css = readFileSync(path, 'utf8');
          if (!/@import\s+['"]tailwindcss|@(apply|reference|theme)\b/.test(css)) return undefined;
          const locate = async (
            name: string,
            resolveDir: string,
            kind: 'import-rule' | 'require-call',
          ): Promise<string> => {
            const { path: found, errors } = await build.resolve(name, { kind, resolveDir });
            return found || Promise.reject(new Error(errors[0]?.text));
          };
          return {
            contents: await compileTailwind(css, path, root, locate),
            loader: path.endsWith('.module.css') ? 'local-css' : 'css',
          };
        });
    },
  };
}
