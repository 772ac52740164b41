/** Vite 8 is built on Rolldown, which is native code. This gives its entry point on Vite 7, with its `oxc` options mapped. */
import * as vite from 'vite-7';

export * from 'vite-7';

interface Oxc {
  jsx?:
    | 'preserve'
    | {
        runtime?: 'classic' | 'automatic';
        importSource?: string;
        pragma?: string;
        pragmaFrag?: string;
        development?: boolean;
      };
  jsxInject?: string;
  include?: vite.ESBuildOptions['include'];
  exclude?: vite.ESBuildOptions['exclude'];
}

type Config = vite.InlineConfig & { oxc?: Oxc | false; resolve?: { tsconfigPaths?: boolean } };

const asVite8: vite.Plugin = {
  name: 'deskhand:as-vite-8',
  enforce: 'post',
  config(config: Config) {
    if (config.oxc === false) return { esbuild: false };
    const { jsx = {}, jsxInject, include, exclude } = config.oxc ?? {};
    const {
      runtime = 'automatic',
      importSource,
      pragma,
      pragmaFrag,
      development,
    } = typeof jsx === 'object' ? jsx : {};
    const mode = jsx === 'preserve' ? jsx : runtime === 'classic' ? 'transform' : 'automatic';
    const mapped = {
      jsx: mode,
      jsxImportSource: importSource,
      jsxFactory: pragma,
      jsxFragment: pragmaFrag,
      jsxDev: development,
      jsxInject,
      include,
      exclude,
    } as const;
    return { esbuild: { ...mapped, ...config.esbuild } };
  },
};

/** `resolve.tsconfigPaths`, by the rules that this Node has for TypeScript. */
const tsconfigPaths: vite.Plugin = {
  name: 'deskhand:tsconfig-paths',
  applyToEnvironment: ({ config }) => Boolean((config.resolve as Config['resolve'])?.tsconfigPaths),
  async resolveId(name, importer, options) {
    if (!importer?.startsWith('/') || importer.includes('/node_modules/') || /^[./\0]/.test(name))
      return undefined;
    const aliasesOf = Reflect.get(process, Symbol.for('deskhand.aliases')) as (
      name: string,
      from: string,
    ) => string[];
    for (const path of aliasesOf(name, importer)) {
      const found = await this.resolve(path, importer, options);
      if (found) return found;
    }
    return undefined;
  },
};

const adapted = (config: vite.InlineConfig = {}): vite.InlineConfig => ({
  ...config,
  plugins: [...(config.plugins ?? []), asVite8, tsconfigPaths],
});

export const createServer: typeof vite.createServer = (config) =>
  vite.createServer(config && 'inlineConfig' in config ? config : adapted(config));
export const resolveConfig: typeof vite.resolveConfig = (config, ...rest) =>
  vite.resolveConfig(adapted(config), ...rest);

/** Only a build can use it, and a build is refused. */
export const esmExternalRequirePlugin = (): vite.Plugin => ({ name: 'builtin:esm-external-require' });

const refuse = (name: string) => (): never => {
  throw new Error(
    `Vite's ${name} is not available in Deskhand's sandbox: it needs Rolldown, which is native code.`,
  );
};
export const build = refuse('build');
export const createBuilder = refuse('build');
export const transformWithOxc = refuse('transformWithOxc');
export const parse = refuse('parse');
export const parseSync = refuse('parseSync');
export const minify = refuse('minify');
export const minifySync = refuse('minifySync');
export const Visitor = refuse('Visitor');
export const withFilter = refuse('withFilter');
