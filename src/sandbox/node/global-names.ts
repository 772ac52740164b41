/** What every realm has, less `globalThis`. */
export const LANGUAGE_GLOBALS =
  `Object Function Array Number parseFloat parseInt Infinity NaN undefined Boolean String Symbol Date Promise RegExp
  Error AggregateError EvalError RangeError ReferenceError SyntaxError TypeError URIError SuppressedError JSON Math Intl Iterator
  ArrayBuffer SharedArrayBuffer Atomics DataView Uint8Array Int8Array Uint16Array Int16Array Uint32Array Int32Array Float16Array
  Float32Array Float64Array Uint8ClampedArray BigUint64Array BigInt64Array Map Set WeakMap WeakSet WeakRef FinalizationRegistry BigInt
  Proxy Reflect DisposableStack AsyncDisposableStack WebAssembly decodeURI decodeURIComponent encodeURI encodeURIComponent escape
  unescape eval isFinite isNaN console`.split(/\s+/);

export const WEB_STREAMS =
  `ReadableStream ReadableStreamDefaultReader ReadableStreamBYOBReader ReadableStreamBYOBRequest ReadableByteStreamController
  ReadableStreamDefaultController TransformStream TransformStreamDefaultController WritableStream WritableStreamDefaultWriter
  WritableStreamDefaultController ByteLengthQueuingStrategy CountQueuingStrategy TextEncoderStream TextDecoderStream CompressionStream
  DecompressionStream`.split(/\s+/);

export const PERFORMANCE =
  'performance Performance PerformanceEntry PerformanceMark PerformanceMeasure PerformanceObserver PerformanceObserverEntryList PerformanceResourceTiming'.split(
    ' ',
  );

/** What Node has in common with a browser's worker. */
export const WEB_GLOBALS = [
  ...WEB_STREAMS,
  ...PERFORMANCE,
  ...`URL URLSearchParams DOMException AbortController AbortSignal Event EventTarget CustomEvent MessageEvent TextEncoder TextDecoder Blob
  File FormData Headers Request Response BroadcastChannel WebSocket crypto Crypto CryptoKey SubtleCrypto`.split(
    /\s+/,
  ),
];
