import { fileURLToPath } from 'unenv/node/url';
import { coded, fileError, wrongType } from '@/sandbox/node/errors';
import { asBuffer } from '@/sandbox/node/builtins/buffer';
import { SystemError } from '@/sandbox/kernel/errors';
import { whole } from '@/sandbox/node/system';

/** As the program wrote it. */
export function textOf(path: unknown, name = 'path'): string {
  const isUrl = typeof path === 'object' && path && 'href' in path && 'protocol' in path;
  const text = isUrl
    ? fileURLToPath(String(path.href))
    : ArrayBuffer.isView(path)
      ? asBuffer(path).toString()
      : path;
  if (typeof text !== 'string') throw wrongType(name, 'of type string or an instance of Buffer or URL', path);
  if (text.includes('\0'))
    throw coded(
      'ERR_INVALID_ARG_VALUE',
      `The argument '${name}' must be a string, Uint8Array, or URL without null bytes.`,
      TypeError,
    );
  return text;
}

/** Does the work on the whole path, and words its failure as that of this system call. */
export function at<T>(syscall: string, path: unknown, work: (whole: string) => T): T {
  const text = textOf(path);
  try {
    if (!text) throw new SystemError('ENOENT');
    return work(whole(text));
  } catch (error) {
    throw fileError(error, syscall, text);
  }
}

export function between(
  syscall: string,
  from: unknown,
  to: unknown,
  work: (from: string, to: string) => void,
): void {
  const [source, target] = [textOf(from, 'src'), textOf(to, 'dest')];
  try {
    work(whole(source), whole(target));
  } catch (error) {
    throw fileError(error, syscall, source, target);
  }
}

export type Encoded<More = object> =
  | BufferEncoding
  | 'buffer'
  | null
  | undefined
  | ({ encoding?: BufferEncoding | 'buffer' | null } & Partial<More>);

export function optionsOf<More>(
  options: Encoded<More>,
): { encoding?: BufferEncoding | null; isBuffer: boolean } & Partial<More> {
  const { encoding, ...rest } = typeof options === 'string' ? { encoding: options } : (options ?? {});
  return {
    ...(rest as Partial<More>),
    encoding: encoding === 'buffer' ? null : encoding,
    isBuffer: encoding === 'buffer',
  };
}
