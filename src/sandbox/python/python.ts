import type { loadPyodide, PyodideAPI } from 'pyodide';
import type { Bytes } from '@/base/entries';
import { KERNEL, NOWHERE, TERMINAL, type Status } from '@/sandbox/kernel/calls';
import type { PythonRuntime } from '@/sandbox/kernel/protocol';
import type { Running } from '@/sandbox/process/connect';
import type { Emscripten } from './emscripten';
import { chatSiteOf, findVenv } from './environment';
import { connect, emscriptenOf } from './system';

const MODULES = import.meta.glob<string>('./runtime/*.py', { query: '?raw', import: 'default', eager: true });

/** Imports those as the package `_deskhand`, from memory, so that no traceback shows their lines. */
const LOAD_MODULES = `
import importlib.machinery, json, sys

class Modules:
    sources = {"_deskhand": "", **json.loads(SOURCES)}
    def find_spec(self, name, path, target=None):
        if name in self.sources:
            return importlib.machinery.ModuleSpec(name, self, is_package=name == "_deskhand")
    def create_module(self, spec):
        return None
    def exec_module(self, module):
        exec(compile(self.sources[module.__name__], "<deskhand>", "exec"), vars(module))

sys.meta_path.append(Modules())
import _deskhand.main
sys.meta_path.pop()
_deskhand.main.prepare()
`;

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
    const { default: create } = await importBlob<{ default: (settings: object) => Promise<Emscripten> }>(
      glue,
    );
    return await pyodide.loadPyodide({
      indexURL: BASE,
      packageBaseUrl: BASE,
      lockFileContents: await lock.text(),
      createPyodideModule: (async (settings: object) => {
        const module = await create(settings);
        // Pyodide copies a snapshot into the memory that it starts with, which ours has outgrown.
        if (snapshot && snapshot.size > module.HEAP8.length) module._emscripten_resize_heap(snapshot.size);
        return module;
      }) as never,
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
  const sources = Object.entries(MODULES).map(([path, text]) => [
    `_deskhand.${/(\w+)\.py/.exec(path)?.[1]}`,
    text,
  ]);
  pyodide.runPython(
    `SOURCES = ${JSON.stringify(JSON.stringify(Object.fromEntries(sources)))}${LOAD_MODULES}`,
  );
  return new Uint8Array(pyodide.makeMemorySnapshot());
}

let booted: Promise<PyodideAPI> | undefined;

export function warmUp(runtime?: PythonRuntime): void {
  if (runtime) booted = boot(runtime);
}

export async function python(running: Running): Promise<Status> {
  const { self, kernel } = running;
  const { argv, env, directory, scratch, stdio } = self;
  const [stdin = NOWHERE, stdout = NOWHERE, stderr = NOWHERE] = stdio;
  const place = { ...self, kernel };
  if (argv[1] === '-m' && argv[2] === 'pip') {
    const venv = await findVenv(place, argv[0]);
    const active = { ...env, ...(venv && { VIRTUAL_ENV: venv.root }) };
    return kernel.run({ argv: argv.slice(2), env: active, directory, stdin, stdout, stderr });
  }
  const runtime = await kernel.python();
  if (self.detail === 'snapshot') await kernel.exit({ code: 0 }, await makeSnapshot(runtime));
  const [pyodide, wheels, venv] = await Promise.all([
    booted ?? boot(runtime),
    kernel.wheels(),
    findVenv(place, argv[0]),
  ]);
  const { files, ...system } = connect(pyodide, running, { venv, wheels });
  const settings = {
    ...self,
    venv,
    wheels: wheels.map(({ name, imports, depends, file }) => ({ name, imports, depends, size: file.size })),
    chatSite: chatSiteOf(scratch),
    isTool: self.parent === KERNEL,
    isWatched: stdout === TERMINAL,
  };
  // Only the code of `run_python` can await, and so give a promise.
  const ended: unknown = pyodide.pyimport('_deskhand.main').main(system, JSON.stringify(settings));
  const code = typeof ended === 'number' ? ended : Number(await ended);
  // This runs the exit handlers, and closes the files that were left open.
  const hasFlushed = emscriptenOf(pyodide)._Py_FinalizeEx() === 0;
  files.flush();
  const status = { code: hasFlushed ? code & 0xff : 120 };
  // At once, or a task that was left behind would call into an interpreter that is gone.
  running.blocking.exit(status);
  return status;
}
