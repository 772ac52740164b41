import { createHash } from 'node:crypto';
import { fileURLToPath } from 'node:url';
import { build, type Alias, type Plugin, type Rolldown } from 'vite';
import { patchLibraries } from './patch-libraries.ts';
import { packStandIns } from './stand-ins.ts';

const local = (path: string): string => fileURLToPath(new URL(`../../../${path}`, import.meta.url));

/** What the libraries in a script mean by Node's own modules. */
export const SCRIPTS = {
  kernel: [],
  shell: [],
  python: [],
  page: [],
  picture: [],
  node: [
    { find: /^process\/?$/, replacement: local('src/sandbox/node/bundled-process.ts') },
    { find: 'node:querystring', replacement: 'unenv/node/querystring' },
    { find: 'node:async_hooks', replacement: local('src/sandbox/node/builtins/async-hooks.ts') },
    { find: 'node:path', replacement: local('src/sandbox/node/builtins/path.ts') },
    { find: /^stream$/, replacement: 'readable-stream' },
    { find: /^(buffer|events|util|assert|string_decoder)\/?$/, replacement: local('node_modules/$1') },
  ],
} satisfies Record<string, Alias[]>;

/** The sandbox has no network, so each script has to be one file. */
export async function buildScript(name: keyof typeof SCRIPTS, minify = true): Promise<string> {
  const result = await build({
    configFile: false,
    publicDir: false,
    mode: 'production',
    root: local(''),
    resolve: { alias: [{ find: '@', replacement: local('src') }, ...SCRIPTS[name]] },
    plugins: [patchLibraries()],
    logLevel: 'warn',
    // A program may replace the global `process`, as Jest's mocks do.
    define: name === 'node' ? { global: 'globalThis', 'process.env': '{}' } : {},
    build: {
      write: false,
      minify,
      target: 'esnext',
      modulePreload: false,
      chunkSizeWarningLimit: Infinity,
      reportCompressedSize: false,
      rolldownOptions: {
        input: local(`workers/sandbox/${name}.ts`),
        checks: { pluginTimings: false, eval: false, importIsUndefined: false },
        transform:
          name === 'node' ? { inject: { process: ['process', '*'], Buffer: ['buffer', 'Buffer'] } } : {},
        // Programs print the names of Node's classes.
        output: { keepNames: name === 'node', codeSplitting: false },
      },
    },
  });
  return (result as Rolldown.RolldownOutput).output[0].code;
}

/** By file name. */
async function buildParts(): Promise<Map<string, { name: string; bytes: Uint8Array }>> {
  const scripts = (Object.keys(SCRIPTS) as (keyof typeof SCRIPTS)[]).map(
    async (name) => [name, 'js', Buffer.from(await buildScript(name))] as const,
  );
  const standIns = Object.entries(packStandIns()).map(([name, bytes]) => [name, 'zip', bytes] as const);
  return new Map(
    [...(await Promise.all(scripts)), ...standIns].map(([name, ending, bytes]) => {
      const hash = createHash('sha256').update(bytes).digest('base64url').slice(0, 8);
      return [`runtime-${name}-${hash}.${ending}`, { name, bytes }];
    }),
  );
}

let parts: ReturnType<typeof buildParts> | undefined;

/** `virtual:sandbox-parts` has the address and the size of each. Only a worker's script may import it. */
export function sandboxParts(): Plugin {
  let isServing = false;
  return {
    name: 'sandbox-parts',
    configureServer(server) {
      isServing = true;
      server.watcher.on('change', (path) => {
        if (path.includes('/sandbox/')) parts = undefined;
      });
      server.middlewares.use('/sandbox-parts/', async (request, response) => {
        const all = await (parts ??= buildParts());
        const wanted = /^\/(.*)-[\w-]{8}\.\w+$/.exec(request.url ?? '')?.[1];
        const part = [...all.values()].find(({ name }) => `runtime-${name}` === wanted);
        response.writeHead(part ? 200 : 404).end(part?.bytes);
      });
    },
    resolveId: { filter: { id: /^virtual:sandbox-parts$/ }, handler: () => '\0sandbox-parts' },
    load: {
      filter: { id: /.sandbox-parts$/ },
      async handler() {
        const rows = [...(await (parts ??= buildParts()))].map(([file, { name, bytes }]) => {
          if (!isServing) this.emitFile({ type: 'asset', fileName: `assets/${file}`, source: bytes });
          const address = JSON.stringify(isServing ? `/sandbox-parts/${file}` : file);
          return `${JSON.stringify(name)}: { url: new URL(${address}, location.href).href, size: ${bytes.length} }`;
        });
        return `export default { ${rows.join(', ')} };`;
      },
    },
  };
}
