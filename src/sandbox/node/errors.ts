import { inspect } from 'node-inspect-extracted';
import { ERRORS, SystemError } from '@/sandbox/kernel/errors';

export type CodedError = Error & { code: string };

export function coded(
  code: string,
  message: string,
  Kind: new (message: string) => Error = Error,
): CodedError {
  return Object.assign(new Kind(message), { code });
}

function describe(value: unknown): string {
  if (value === null || value === undefined) return String(value);
  if (typeof value === 'function') return `function ${value.name}`;
  if (typeof value === 'object')
    return value.constructor?.name
      ? `an instance of ${value.constructor.name}`
      : inspect(value, { depth: -1 });
  return `type ${typeof value} (${inspect(value)})`;
}

export function wrongType(name: string, expected: string, value: unknown): CodedError {
  return coded(
    'ERR_INVALID_ARG_TYPE',
    `The "${name}" argument must be ${expected}. Received ${describe(value)}`,
    TypeError,
  );
}

export function assertFunction(value: unknown, name = 'callback'): asserts value is Callback {
  if (typeof value !== 'function') throw wrongType(name, 'of type function', value);
}

export type Callback = (...args: unknown[]) => unknown;

export function abortError(signal?: AbortSignal): Error {
  return Object.assign(new Error('The operation was aborted', { cause: signal?.reason }), {
    name: 'AbortError',
    code: 'ABORT_ERR',
  });
}

/** The kernel's refusal as libuv words it. Any other error stays as it is. */
export function fileError(error: unknown, syscall: string, path?: string, dest?: string): unknown {
  if (!(error instanceof SystemError)) return error;
  const { code, reason } = error;
  const [errno, wording] = ERRORS[code];
  const where = `${path === undefined ? '' : ` '${path}'`}${dest === undefined ? '' : ` -> '${dest}'`}`;
  const made = new Error(`${code}: ${wording}, ${syscall}${where}${reason ? `. ${reason}` : ''}`);
  return Object.assign(
    made,
    { errno: -errno, code, syscall },
    path !== undefined && { path },
    dest !== undefined && { dest },
  );
}

export function unavailable(name: string, why = ''): CodedError {
  return coded(
    'ERR_FEATURE_UNAVAILABLE_ON_PLATFORM',
    `${name} is not available in Deskhand's sandbox${why && `: ${why}`}.`,
  );
}

/** Members that cannot exist here. Each can be imported and extended, and throws when it is called. */
export function missing(module: string, names: string, why?: string): Record<string, () => never> {
  const refusal = (name: string): (() => never) =>
    Object.defineProperty(
      function () {
        throw unavailable(`${module}.${name}`, why);
      },
      'name',
      { value: name },
    );
  return Object.fromEntries(names.split(/\s+/).map((name) => [name, refusal(name)]));
}

/** Node's older classes are functions, which a subclass may call on itself, or anyone without `new`. */
export function callable<Class extends new (...args: never[]) => object>(Kind: Class): Class {
  const proxy = new Proxy(Kind, {
    apply(_, target: unknown, args: never[]) {
      if (!(target instanceof Kind)) return new Kind(...args);
      const made = Reflect.construct(Kind, args, target.constructor) as object;
      return void Object.defineProperties(target, Object.getOwnPropertyDescriptors(made));
    },
  });
  Object.defineProperty(Kind.prototype, 'constructor', { value: proxy, writable: true, configurable: true });
  return proxy;
}
