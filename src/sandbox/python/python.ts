import type { loadPyodide, PyodideAPI } from 'pyodide';
import type { Bytes } from '@/base/entries';
import { decodeText, linesOf } from '@/base/text';
import { handOver, Listings, readNow } from '@/sandbox/kernel/listings';
import { parseOptions, readOrFail, type Program } from '@/sandbox/kernel/program';
import type { PythonRuntime } from '@/sandbox/kernel/protocol';
import { PythonFiles, type MemoryFiles } from './files';
import PYTHON_MAIN from './python_main.py?raw';
import SQLITE_SHELL from './sqlite_shell.py?raw';

/** No request is made to it: `fetch` is answered from the blobs while Python starts. */
const BASE = 'https://python.invalid/';

async function importBlob<Module>(blob: Blob): Promise<Module> {
  return import(/* @vite-ignore */ URL.createObjectURL(new Blob([blob], { type: 'text/javascript' })));
}

async function boot({ loader, glue, wasm, library, lock, snapshot }: PythonRuntime): Promise<PyodideAPI> {
  const { fetch } = globalThis;
  globalThis.fetch = async (url) =>
    (url as URL).href.endsWith('.wasm')
      ? new Response(await wasm.arrayBuffer(), { headers: { 'content-type': 'application/wasm' } })
      : new Response(await library.arrayBuffer());
  try {
    const pyodide = await importBlob<{ loadPyodide: typeof loadPyodide; version: string }>(loader);
    return await pyodide.loadPyodide({
      indexURL: BASE,
      packageBaseUrl: BASE,
      lockFileContents: await lock.text(),
      createPyodideModule: (await importBlob<{ default: never }>(glue)).default,
      // Snapshots are Pyodide's private API, which is why its version is pinned.
      ...(snapshot ? { _loadSnapshot: await snapshot.arrayBuffer() } : { _makeSnapshot: true }),
    });
  } finally {
    globalThis.fetch = fetch;
  }
}

/** Starting from a snapshot takes a fraction of the time. */
export async function makeSnapshot(runtime: PythonRuntime): Promise<Bytes> {
  const pyodide = await boot(runtime);
  pyodide.runPython(`import sys, types\nsys.modules['_deskhand'] = types.ModuleType('_deskhand')`);
  pyodide.runPython(
    `exec(compile(${JSON.stringify(PYTHON_MAIN)}, '<deskhand>', 'exec'), vars(sys.modules['_deskhand']))`,
  );
  return new Uint8Array(pyodide.makeMemorySnapshot());
}

/** Interpreters that have run nothing yet. */
const unused: Promise<PyodideAPI>[] = [];

export function warmUp(runtime: PythonRuntime): void {
  unused.push(boot(runtime));
}

export const python: Program = async (process) => {
  const { host, args, env, stdin, stdout, stderr, directory, scratch, mounts } = process;
  if (args[0] === '-m' && args[1] === 'pip') return pip({ ...process, args: args.slice(2) });
  const [runtime, wheels] = await Promise.all([host.python(), host.wheels()]);
  const pyodide = await (unused.pop() ?? boot(runtime));
  const writer = (sink: typeof stdout): { write: (bytes: Uint8Array) => number } => ({
    write: (bytes) => (sink(bytes.slice()), bytes.length),
  });
  pyodide.setStdout(writer(stdout));
  pyodide.setStderr(writer(stderr));
  const input = [stdin];
  pyodide.setStdin({ stdin: () => (input[0]?.length ? input.pop() : null), autoEOF: false });

  const files = new PythonFiles(pyodide.FS as unknown as MemoryFiles);
  const listings = new Listings(host, (path, entries) => files.add(path, entries));
  await listings.load(directory);
  // Where Python cannot wait in the middle of a call, every directory has to be known beforehand.
  if (!('Suspending' in WebAssembly)) await listings.loadTree('/');

  const bridge = {
    settings: JSON.stringify({ args, env, directory, mounts, wheels }),
    /** A promise only if there is something to wait for. */
    reach: (path: string, whole: boolean) =>
      whole
        ? listings.loadTree(path)
        : listings.entries(path) === undefined
          ? listings.load(path)
          : undefined,
    wheel: (index: number) => wheels[index] && readNow(wheels[index].file),
  };
  const code = (await pyodide.pyimport('_deskhand').main(bridge)) as number;
  await handOver(host, files.effects([scratch, ...mounts.map(({ path }) => path)]), files.looked);
  return code;
};

export const sqlite3: Program = (process) =>
  python({ ...process, args: ['-c', SQLITE_SHELL, ...process.args] });

export const pip: Program = async (process) => {
  const { operands, all } = parseOptions(process.args, 'q|quiet U|upgrade user r|requirement=');
  const [action, ...packages] = operands;
  if (action === 'list' || action === 'freeze') {
    for (const { name, version } of await process.host.wheels()) process.stdout(`${name}==${version}\n`);
    return 0;
  }
  if (action !== 'install') throw new Error('only `pip install` and `pip list` exist here.');
  for (const file of all('r')) {
    const lines = linesOf(decodeText(await readOrFail(process, file)));
    packages.push(...lines.map((line) => line.replace(/#.*/, '').trim()).filter(Boolean));
  }
  process.stdout(`${await process.host.invoke('install_python_packages', { packages })}\n`);
  return 0;
};
