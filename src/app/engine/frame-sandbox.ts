import { releaseProxy, transfer, type Remote } from 'comlink';
import lockUrl from 'pyodide/pyodide-lock.json?url';
import glueUrl from 'pyodide/pyodide.asm.mjs?url';
import wasmUrl from 'pyodide/pyodide.asm.wasm?url';
// oxlint-disable-next-line import/default -- With ?url, the default export is Vite's.
import loaderUrl from 'pyodide/pyodide.mjs?url';
import libraryUrl from 'pyodide/python_stdlib.zip?url';
import PARTS from 'virtual:sandbox-parts';
import { fetchPart } from '@/base/app-parts';
import { DeskhandError, found, isPartMissing } from '@/base/errors';
import type { Bytes } from '@/base/entries';
import { PROGRESS_CHANNEL } from '@/features/commands/contract';
import { serveRunner } from '@/sandbox/kernel/host-port';
import type {
  Frames,
  OnLoading,
  PageFrame,
  ProgramName,
  PythonRuntime,
  Runner,
  Sandbox,
  WarmUp,
} from '@/sandbox/kernel/protocol';

/** Too large to fetch for every user, so they are kept here from their first use on. */
const CACHE = 'deskhand-runtimes';
const PYTHON_URLS = { loader: loaderUrl, glue: glueUrl, wasm: wasmUrl, library: libraryUrl, lock: lockUrl };
/** For the progress bar only. A compressed response does not say how long it really is. */
const PYTHON_BYTES = 13_530_000;
const SNAPSHOT_URL = `${PARTS.python?.url}?snapshot=${wasmUrl.slice(-13)}`;
const URLS = [...Object.values(PARTS).map(({ url }) => url), ...Object.values(PYTHON_URLS)];
const SNAPSHOT_SECONDS = 180;
const SPARE_SECONDS = 300;
/** Between two test runs, an agent often looks at something with another command. */
const WARM_JOBS = 3;

async function cached(url: string, make: () => Promise<Blob>): Promise<Blob> {
  const cache = await caches.open(CACHE);
  const stored = await cache.match(url);
  if (stored) return stored.blob();
  const blob = await make();
  const current = [...URLS, SNAPSHOT_URL].map((one) => new URL(one, location.href).href);
  for (const request of await cache.keys()) if (!current.includes(request.url)) await cache.delete(request);
  if (import.meta.env.PROD) await cache.put(url, new Response(blob));
  return blob;
}

function load(
  { what, urls, size }: { what: 'shell' | 'python'; urls: string[]; size: number },
  onLoading: OnLoading,
  signal: AbortSignal,
): Promise<Blob[]> {
  let received = 0;
  async function download(url: string): Promise<Blob> {
    onLoading({ what, share: 0 });
    const response = await fetchPart(url, { signal });
    const counter = new TransformStream<Bytes, Bytes>({
      transform(chunk, controller) {
        onLoading({ what, share: Math.min(1, (received += chunk.length) / size) });
        controller.enqueue(chunk);
      },
    });
    return new Response(response.body?.pipeThrough(counter)).blob();
  }
  const explain = (error: Error): never => {
    signal.throwIfAborted();
    if (isPartMissing(error)) throw error;
    throw new DeskhandError(
      'runtime_unavailable',
      `The sandbox could not be downloaded (${error.message}). Its first use needs a connection. Reload the page when there is one.`,
    );
  };
  return Promise.all(urls.map((url) => cached(url, () => download(url).catch(explain))));
}

/** Finds out before a command starts. Once it runs, a missing Python is only one more of its error messages. */
async function assertPythonOnHost(signal: AbortSignal): Promise<void> {
  const cache = await caches.open(CACHE);
  const check = async (url: string): Promise<unknown> =>
    (await cache.match(url)) ?? fetchPart(url, { method: 'HEAD', signal });
  for (const answer of await Promise.allSettled(Object.values(PYTHON_URLS).map(check))) {
    // Offline, the command still runs. It may do no more than mention Python.
    if (answer.status === 'rejected' && isPartMissing(answer.reason)) throw answer.reason;
  }
}

async function part(name: string, onLoading: OnLoading, signal: AbortSignal): Promise<Blob> {
  const { url, size } = found(Object.hasOwn(PARTS, name) ? PARTS[name] : undefined, 'part of the sandbox');
  const [blob] = await load({ what: 'shell', urls: [url], size }, onLoading, signal);
  return blob as Blob;
}

const silently = [() => {}, new AbortController().signal] as const;

export function createFrameSandbox(tab: Promise<{ frames: Frames }>): Sandbox {
  const progress = new BroadcastChannel(PROGRESS_CHANNEL);

  async function start(onLoading: OnLoading, signal: AbortSignal): Promise<Runner> {
    const kernel = await part('kernel', onLoading, signal);
    const { port1: port, port2 } = new MessageChannel();
    const remove = (await (await tab).frames.forKernel(kernel, transfer(port2, [port2]))) as Remote<
      () => void
    >;
    function end(): void {
      port.close();
      void remove().then(() => remove[releaseProxy]());
    }
    return { port, end };
  }

  /** A runner for the next job, with the programs of the last ones started in it. No runner serves two jobs. */
  let spare: { runner: Promise<Runner | null>; expiry: ReturnType<typeof setTimeout> } | undefined;
  /** For how many more jobs each program is started ahead. */
  const wanted = new Map<ProgramName, { jobs: number; python?: PythonRuntime }>();
  let hasPython = false;

  async function takeSpare(): Promise<Runner | null> {
    const taken = spare;
    spare = undefined;
    clearTimeout(taken?.expiry);
    return taken?.runner ?? null;
  }

  async function warmRunner(): Promise<Runner> {
    const warmUps = await Promise.all(
      [...wanted].map(async ([program, { python }]): Promise<WarmUp> => ({
        kind: 'warm',
        program,
        python,
        script: await part(program, ...silently),
      })),
    );
    const runner = await start(...silently);
    for (const warmUp of warmUps) runner.port.postMessage(warmUp);
    return runner;
  }

  function prepareSpare(): void {
    spare ??= {
      // If this fails, the next job starts a runner itself, and reports the cause.
      runner: warmRunner().catch(() => null),
      expiry: setTimeout(() => void takeSpare().then((runner) => runner?.end()), SPARE_SECONDS * 1000),
    };
    for (const [program, wish] of wanted) if (--wish.jobs === 0) wanted.delete(program);
  }

  async function takeSnapshot(
    runtime: PythonRuntime,
    onLoading: OnLoading,
    signal: AbortSignal,
  ): Promise<Blob> {
    const script = await part('python', onLoading, signal);
    const { port, end } = await start(onLoading, signal);
    onLoading({ what: 'python' });
    const limit = AbortSignal.any([signal, AbortSignal.timeout(SNAPSHOT_SECONDS * 1000)]);
    let printed = '';
    return new Promise<Blob>((resolve, reject) => {
      limit.throwIfAborted();
      limit.onabort = () => reject(limit.reason);
      serveRunner(
        port,
        { kind: 'snapshot' },
        {
          part: async () => script,
          python: async () => runtime,
          recall: async () => ({ records: [], watched: [] }),
          print: async (text) => void (printed += text),
          exit: async (_, memory) =>
            memory ? resolve(new Blob([memory])) : reject(new Error(`Python did not start. ${printed}`)),
        },
      );
    }).finally(end);
  }

  return {
    async start(onLoading, signal, forPython) {
      if (forPython && !hasPython) await assertPythonOnHost(signal);
      const { port, end } = (await takeSpare()) ?? (await start(onLoading, signal));
      wanted.set('shell', { jobs: 1 });
      return { port, end: () => (end(), prepareSpare()) };
    },
    part(name, onLoading, signal) {
      if (name === 'node') wanted.set(name, { jobs: WARM_JOBS });
      return part(name, onLoading, signal);
    },
    async python(onLoading, signal) {
      const blobs = await load(
        { what: 'python', urls: Object.values(PYTHON_URLS), size: PYTHON_BYTES },
        onLoading,
        signal,
      );
      const runtime = Object.fromEntries(
        Object.keys(PYTHON_URLS).map((name, at) => [name, blobs[at]]),
      ) as unknown as PythonRuntime;
      runtime.snapshot = await cached(SNAPSHOT_URL, () => takeSnapshot({ ...runtime }, onLoading, signal));
      wanted.set('python', { jobs: WARM_JOBS, python: runtime });
      hasPython = true;
      return runtime;
    },
    async openPage(port, size, signal) {
      const script = await part('page', () => {}, signal);
      const { frames } = await tab;
      const frame = (await frames.forPage(script, transfer(port, [port]), size)) as Remote<PageFrame>;
      return {
        isSealed: () => frame.isSealed(),
        remove: () => void frame.remove().then(() => frame[releaseProxy]()),
      };
    },
    async download() {
      await load({ what: 'python', urls: URLS, size: Infinity }, ...silently);
    },
    report: (update) => progress.postMessage(update),
  };
}
