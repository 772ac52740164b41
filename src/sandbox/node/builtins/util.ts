import { parseArgs } from '@pkgjs/parseargs';
import assert from 'assert';
import { format, formatWithOptions, inspect, stripVTControlCharacters } from 'node-inspect-extracted';
import { MIMEParams, MIMEType } from 'unenv/node/internal/util/mime';
import library from 'util';
import { ERRORS } from '@/sandbox/kernel/errors';
import { assertFunction, coded, missing, type Callback } from '@/sandbox/node/errors';
import { callSites } from '@/sandbox/node/modules/stack';

const CUSTOM = Symbol.for('nodejs.util.promisify.custom');

/** The library marks a custom form with a symbol of its own, which no other package knows. */
export function promisify(original: unknown): unknown {
  assertFunction(original, 'original');
  const custom: unknown = Reflect.get(original, CUSTOM);
  if (custom) return custom;
  function wrapper(this: unknown, ...args: unknown[]): Promise<unknown> {
    return new Promise((resolve, reject) => {
      (original as Callback).call(this, ...args, (error: unknown, value: unknown) =>
        error ? reject(error) : resolve(value),
      );
    });
  }
  return Object.defineProperties(wrapper, { [CUSTOM]: { value: wrapper }, name: { value: original.name } });
}

const tagged = (tag: string) => (value: unknown) =>
  Object.prototype.toString.call(value) === `[object ${tag}]`;
const CODES = new Map(
  Object.entries(ERRORS).map(([code, [number, wording]]) => [-number, [code, wording] as const]),
);

/** Settings in the manner of a `.env` file. */
function parseEnv(text: string): Record<string, string> {
  const lines = text
    .replaceAll('\r\n', '\n')
    .matchAll(/^\s*(?:export\s+)?([\w.-]+)[ \t]*=[ \t]*(?:(["'`])([^]*?)\2|([^#\n]*))/gm);
  return Object.fromEntries(
    [...lines].map(([, name, quote, quoted = '', plain = '']) => [
      name,
      quote === '"' ? quoted.replaceAll('\\n', '\n') : quote ? quoted : plain.trim(),
    ]),
  ) as Record<string, string>;
}

function debuglog(section: string): Callback {
  const sections = (globalThis.process.env.NODE_DEBUG ?? '').toUpperCase().split(',');
  const enabled = sections.includes(section.toUpperCase());
  const log = (...values: unknown[]): void => {
    if (enabled)
      globalThis.process.stderr.write(
        `${section.toUpperCase()} ${globalThis.process.pid}: ${format(...values)}\n`,
      );
  };
  return Object.assign(log, { enabled });
}

export const util = {
  ...library,
  format,
  formatWithOptions,
  inspect,
  stripVTControlCharacters,
  MIMEType,
  MIMEParams,
  TextEncoder,
  TextDecoder,
  parseEnv,
  debuglog,
  debug: debuglog,
  promisify: Object.assign(promisify, { custom: CUSTOM }),
  parseArgs: (config: Parameters<typeof parseArgs>[0]) =>
    parseArgs({ args: globalThis.process.argv.slice(2), ...config }),
  inherits(Child: { prototype: object }, Parent: { prototype: object }) {
    assertFunction(Parent, 'superCtor');
    Object.defineProperty(Child, 'super_', { value: Parent, writable: true, configurable: true });
    Object.setPrototypeOf(Child.prototype, Parent.prototype);
  },
  deprecate(work: Callback, message: string, code?: string) {
    let hasWarned = false;
    const warn = (): void => {
      if (!hasWarned) {
        hasWarned = true;
        globalThis.process.emitWarning(message, 'DeprecationWarning', code);
      }
    };
    return new Proxy(work, {
      apply: (...args) => (warn(), Reflect.apply(...args) as unknown),
      construct: (...args) => (warn(), Reflect.construct(...args) as object),
    });
  },
  isDeepStrictEqual(a: unknown, b: unknown) {
    try {
      assert.deepStrictEqual(a, b, 'differs');
      return true;
    } catch {
      return false;
    }
  },
  styleText(styles: string | string[], text: string, { validateStream = true } = {}) {
    const codes = [styles]
      .flat()
      .filter((style) => style !== 'none')
      .map((style) => {
        const pair = Reflect.get(inspect.colors, style) as [number, number] | undefined;
        if (!pair)
          throw coded(
            'ERR_INVALID_ARG_VALUE',
            `The argument 'format' is invalid. Received ${inspect(style)}`,
            TypeError,
          );
        return pair;
      });
    if (validateStream && !globalThis.process.env.FORCE_COLOR) return text;
    return codes.reduceRight((inner, [on, off]) => `\u001b[${on}m${inner}\u001b[${off}m`, text);
  },
  toUSVString: (text: unknown) => String(text).toWellFormed(),
  getSystemErrorName: (errno: number) => CODES.get(errno)?.[0] ?? `Unknown system error ${errno}`,
  getSystemErrorMessage: (errno: number) => CODES.get(errno)?.[1] ?? `Unknown system error ${errno}`,
  getSystemErrorMap: () => new Map(CODES),
  getCallSites: (count = 10) =>
    callSites()
      .slice(1, count + 1)
      .map((site) => ({
        functionName: site.getFunctionName() ?? '',
        scriptName: site.getFileName(),
        lineNumber: site.getLineNumber(),
        columnNumber: site.getColumnNumber(),
      })),
  aborted: (signal: AbortSignal) =>
    new Promise<unknown>((resolve) =>
      signal.aborted ? resolve(undefined) : signal.addEventListener('abort', resolve),
    ),
  types: {
    ...library.types,
    // The library throws for these two, where programs only want to rule them out.
    isProxy: () => false,
    isExternal: () => false,
    isModuleNamespaceObject: tagged('Module'),
    isKeyObject: tagged('KeyObject'),
    isCryptoKey: tagged('CryptoKey'),
    isDate: (value: unknown) => typeof value === 'object' && tagged('Date')(value),
    isRegExp: tagged('RegExp'),
    isNativeError: (value: unknown) => (Error.isError ? Error.isError(value) : tagged('Error')(value)),
  },
  ...missing('util', 'transferableAbortSignal transferableAbortController diff'),
};
