import { DeskhandError } from '@/base/errors';

/** Each with its number on Linux, and its wording in libuv. */
export const ERRORS = {
  EPERM: [1, 'operation not permitted'],
  ENOENT: [2, 'no such file or directory'],
  ESRCH: [3, 'no such process'],
  EIO: [5, 'i/o error'],
  ENOEXEC: [8, 'exec format error'],
  EBADF: [9, 'bad file descriptor'],
  EAGAIN: [11, 'resource temporarily unavailable'],
  EACCES: [13, 'permission denied'],
  EEXIST: [17, 'file already exists'],
  ENOTDIR: [20, 'not a directory'],
  EISDIR: [21, 'illegal operation on a directory'],
  EINVAL: [22, 'invalid argument'],
  EFBIG: [27, 'file too large'],
  EROFS: [30, 'read-only file system'],
  EPIPE: [32, 'broken pipe'],
  ENAMETOOLONG: [36, 'name too long'],
  ENOSYS: [38, 'function not implemented'],
  ENOTEMPTY: [39, 'directory not empty'],
  ELOOP: [40, 'too many symbolic links encountered'],
  EADDRINUSE: [98, 'address already in use'],
  ECONNRESET: [104, 'connection reset by peer'],
  ENOBUFS: [105, 'no buffer space available'],
  ETIMEDOUT: [110, 'connection timed out'],
  ECONNREFUSED: [111, 'connection refused'],
  ENETUNREACH: [101, 'network is unreachable'],
} as const;

export type Errno = keyof typeof ERRORS;

/** How a call fails. `reason` is a sentence for a cause that a real system would not have. */
export interface Fault {
  code: Errno;
  path?: string;
  reason?: string;
}

const RealError = Error;

export class SystemError extends Error implements Fault {
  constructor(
    readonly code: Errno,
    readonly path?: string,
    readonly reason?: string,
  ) {
    // Nobody is shown its stack, and a test run makes thousands.
    const { stackTraceLimit } = RealError;
    RealError.stackTraceLimit = 0;
    super(reason ?? `${code}: ${ERRORS[code][1]}${path === undefined ? '' : `, '${path}'`}`);
    RealError.stackTraceLimit = stackTraceLimit;
  }
}

export const NO_LINKS = 'The browser cannot make or change a link.';

const REFUSALS: Record<string, Errno> = {
  read_only_mode: 'EROFS',
  read_only_folder: 'EROFS',
  file_too_large: 'EFBIG',
  blocked_name: 'EINVAL',
  bad_path: 'EINVAL',
  disk_error: 'EIO',
};

export function toFault(error: unknown): Fault {
  if (error instanceof SystemError) return { code: error.code, path: error.path, reason: error.reason };
  const reason = error instanceof Error ? error.message : String(error);
  return { code: error instanceof DeskhandError ? (REFUSALS[error.code] ?? 'EACCES') : 'EIO', reason };
}
