import { deserialize, serialize } from '@ungap/structured-clone';
import assert from 'assert';
import zlib from 'browserify-zlib';
import { Buffer } from 'buffer';
import { StringDecoder } from 'string_decoder';
import diagnostics from 'unenv/node/diagnostics_channel';
import punycode from 'unenv/node/punycode';
import querystring from 'unenv/node/querystring';
import url from 'unenv/node/url';
import type { CommandLine } from '@/sandbox/node/command-line';
import { missing } from '@/sandbox/node/errors';
import { PERFORMANCE, WEB_STREAMS } from '@/sandbox/node/global-names';
import { moduleBuiltin } from '@/sandbox/node/modules/commonjs';
import { syncBuiltinESMExports } from '@/sandbox/node/modules/esm';
import { builtin, BUILTINS } from '@/sandbox/node/modules/registry';
import { asyncHooks } from './async-hooks';
import { buffer } from './buffer';
import { childProcess } from './child-process';
import { nodeCrypto } from './crypto';
import { events } from './events';
import { fs, fsPromises } from './fs/fs';
import { http, http2, https } from './http/http';
import { dns, dnsPromises, net, tls } from './net';
import { os } from './os';
import path from './path';
import { process } from './process';
import { readline, readlinePromises } from './readline';
import { consumers, stream } from './stream';
import { testBuiltin } from './test/test';
import { timerPromises, timers } from './timers';
import { util } from './util';
import { vmBuiltin } from './vm';
import { workerThreads } from './worker-threads';

const globals = (names: string[]): object =>
  Object.fromEntries(names.map((name) => [name, Reflect.get(globalThis, name)]));

const BROTLI =
  'createBrotliCompress createBrotliDecompress BrotliCompress BrotliDecompress brotliCompress brotliCompressSync brotliDecompress brotliDecompressSync crc32';

export function registerBuiltins(line: CommandLine): void {
  const part = (module: string, name: string) => () => Reflect.get(builtin(module) ?? {}, name) as object;
  const all: Record<string, () => object> = {
    assert: () => assert,
    'assert/strict': () => assert.strict,
    async_hooks: () => asyncHooks,
    buffer: () => buffer,
    child_process: () => childProcess,
    cluster: () => ({
      isPrimary: true,
      isMaster: true,
      isWorker: false,
      workers: {},
      ...missing('cluster', 'fork setupPrimary setupMaster disconnect Worker on'),
    }),
    console: () => console,
    constants: () => ({ ...os.constants.errno, ...os.constants.signals, ...(fs.constants as object) }),
    crypto: () => nodeCrypto,
    dgram: () => missing('dgram', 'createSocket Socket'),
    diagnostics_channel: () => diagnostics,
    dns: () => dns,
    'dns/promises': () => dnsPromises,
    domain: () => ({ active: null, ...missing('domain', 'create createDomain Domain') }),
    events: () => events,
    fs: () => fs,
    'fs/promises': () => fsPromises,
    http: () => http,
    http2: () => http2,
    https: () => https,
    inspector: () => ({
      url: () => undefined,
      close() {},
      ...missing(
        'inspector',
        'open Session waitForDebugger',
        "V8's coverage and debugger are out of a page's reach",
      ),
    }),
    'inspector/promises': () => builtin('inspector') ?? {},
    module: () => Object.assign(moduleBuiltin(), { syncBuiltinESMExports }),
    net: () => net,
    os: () => os,
    path: () => path,
    'path/posix': part('path', 'posix'),
    'path/win32': part('path', 'win32'),
    perf_hooks: () => ({
      ...globals(PERFORMANCE),
      constants: {},
      ...missing('perf_hooks', 'monitorEventLoopDelay createHistogram'),
    }),
    process: () => process,
    punycode: () => punycode,
    querystring: () => querystring,
    readline: () => readline,
    'readline/promises': () => readlinePromises,
    repl: () => missing('repl', 'start REPLServer Recoverable'),
    sea: () => ({ isSea: () => false }),
    sqlite: () => missing('sqlite', 'DatabaseSync StatementSync backup'),
    stream: () => stream,
    'stream/consumers': () => consumers,
    'stream/promises': () => stream.promises,
    'stream/web': () => globals(WEB_STREAMS),
    string_decoder: () => ({ StringDecoder }),
    sys: () => util,
    test: () => testBuiltin(line),
    'test/reporters': () => missing('node:test/reporters', 'spec tap dot junit lcov'),
    timers: () => ({ ...timers, promises: timerPromises }),
    'timers/promises': () => timerPromises,
    tls: () => tls,
    trace_events: () => missing('trace_events', 'createTracing getEnabledCategories'),
    tty: () => ({ isatty: () => false, ...missing('tty', 'ReadStream WriteStream', 'there is no terminal') }),
    url: () => ({ ...url }),
    util: () => util,
    'util/types': () => util.types,
    v8: () => ({
      // The bytes are not V8's, but they come back as the same value.
      serialize: (value: unknown) => Buffer.from(JSON.stringify(serialize(value))),
      deserialize: (bytes: Uint8Array): unknown =>
        deserialize(JSON.parse(Buffer.from(bytes).toString()) as ReturnType<typeof serialize>),
      getHeapStatistics: () => ({
        heap_size_limit: os.totalmem(),
        used_heap_size: process.memoryUsage().heapUsed,
      }),
      startupSnapshot: { isBuildingSnapshot: () => false },
      ...missing(
        'v8',
        'setFlagsFromString writeHeapSnapshot getHeapSnapshot takeCoverage stopCoverage Serializer Deserializer DefaultSerializer DefaultDeserializer',
      ),
    }),
    vm: () => vmBuiltin(line.options.has('--experimental-vm-modules')),
    wasi: () => missing('wasi', 'WASI'),
    worker_threads: () => workerThreads,
    zlib: () =>
      Object.assign(
        { ...zlib },
        { constants: Object.fromEntries(Object.entries(zlib).filter(([name]) => /^[A-Z_]+$/.test(name))) },
        missing('zlib', BROTLI),
      ),
  };
  for (const [name, make] of Object.entries(all)) BUILTINS.set(name, make);
}
