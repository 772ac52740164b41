import type { loadPyodide, PyodideAPI } from 'pyodide';
import type { Bytes } from '@/base/entries';
import { concat } from '@/sandbox/kernel/bytes';
import { NOWHERE, type Status } from '@/sandbox/kernel/calls';
import type { PythonRuntime } from '@/sandbox/kernel/protocol';
import type { Running } from '@/sandbox/process/connect';
import { OpenFiles } from '@/sandbox/process/open-files';
import { mountFiles, type Emscripten } from './files';
import PYTHON_MAIN from './python_main.py?raw';

declare const FileReaderSync: new () => { readAsArrayBuffer: (blob: Blob) => ArrayBuffer };

/** No request is made to it: `fetch` is answered from the blobs while Python starts. */
const BASE = 'https://python.invalid/';

async function importBlob<Module>(blob: Blob): Promise<Module> {
  return import(/* @vite-ignore */ URL.createObjectURL(new Blob([blob], { type: 'text/javascript' })));
}

async function boot({ loader, glue, wasm, library, lock, snapshot }: PythonRuntime): Promise<PyodideAPI> {
  // Pyodide refuses a classic worker, which it knows by this function. It needs only `import()`, which works.
  Object.assign(globalThis, { importScripts: undefined });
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
async function makeSnapshot(runtime: PythonRuntime): Promise<Bytes> {
  const pyodide = await boot(runtime);
  pyodide.runPython(`import sys, types\nsys.modules['_deskhand'] = types.ModuleType('_deskhand')`);
  pyodide.runPython(
    `exec(compile(${JSON.stringify(PYTHON_MAIN)}, '<deskhand>', 'exec'), vars(sys.modules['_deskhand']))`,
  );
  return new Uint8Array(pyodide.makeMemorySnapshot());
}

let booted: Promise<PyodideAPI> | undefined;

export function warmUp(runtime?: PythonRuntime): void {
  if (runtime) booted = boot(runtime);
}

export async function python({ self, kernel, blocking }: Running): Promise<Status> {
  const { argv, env, directory, scratch, mounts, stdio } = self;
  const [stdin = NOWHERE, stdout = NOWHERE, stderr = NOWHERE] = stdio;
  const args = argv.slice(1);
  if (args[0] === '-m' && args[1] === 'pip')
    return kernel.run({ argv: args.slice(1), env, directory, stdin, stdout, stderr });
  const runtime = await kernel.python();
  if (self.detail === 'snapshot') await kernel.exit({ code: 0 }, await makeSnapshot(runtime));
  const [pyodide, wheels] = await Promise.all([booted ?? boot(runtime), kernel.wheels()]);
  const writer = (pipe: number): { write: (bytes: Uint8Array) => number } => ({
    write: (bytes) => (blocking.send(pipe, bytes.slice()), bytes.length),
  });
  pyodide.setStdout(writer(stdout));
  pyodide.setStderr(writer(stderr));
  function readInput(): Bytes | null {
    const chunks = blocking.receive(stdin) as Bytes[];
    return chunks.length > 0 ? concat(chunks) : null;
  }
  pyodide.setStdin({ stdin: readInput, autoEOF: false });

  const files = new OpenFiles(blocking);
  let refusal = '';
  const roots = [scratch, ...mounts.map(({ path }) => path)];
  mountFiles(pyodide as unknown as Emscripten, files, roots, (reason) => (refusal = reason));

  const bridge = {
    settings: JSON.stringify({ args, env, directory, wheels }),
    refusal: () => refusal,
    wheel: (index: number) =>
      wheels[index] && new Uint8Array(new FileReaderSync().readAsArrayBuffer(wheels[index].file)),
  };
  const code = (await pyodide.pyimport('_deskhand').main(bridge)) as number;
  files.flush();
  return { code };
}
