import { DeskhandError } from '@/base/errors';
import { baseName, mountOf } from '@/base/paths';

/** Chromium writes beside a file under this suffix first, and swaps the result in on close. */
export const SWAP_SUFFIX = '.crswap';

/** The usual file systems allow 255 bytes, and a file's name must leave room for the suffix. */
const MAX_NAME_BYTES = { directory: 255, file: 255 - SWAP_SUFFIX.length };

/** Moving a file to such a name makes Chromium stop and ask the user, on Linux or on macOS. */
const ASKS_BEFORE_MOVE = new Set(
  `py pyc pyd pyo pyw rb pl sh bash csh ksh tcsh shar class jar jnlp crx swf spl efi dex
  deb rpm pet pup slp out run desktop pkg mpkg app command dmg dylib action applescript scpt workflow
  webloc inetloc fileloc mobileconfig iso img dart as`.split(/\s+/),
);

/** Refuses a name that the browser would accept, and then fail to write. */
export function assertNameFits(path: string, kind: 'file' | 'directory'): void {
  const name = baseName(path);
  const limit = MAX_NAME_BYTES[kind];
  if (new TextEncoder().encode(name).length > limit) {
    throw new DeskhandError(
      'name_too_long',
      `"${name.slice(0, 40)}…" is too long for a name: the limit is ${limit} bytes.`,
      { name: name.slice(0, 40), limit },
    );
  }
  if (name.endsWith(SWAP_SUFFIX)) throw blockedName(path);
}

export function blockedName(path: string): DeskhandError {
  return new DeskhandError(
    'blocked_name',
    `The browser does not let web apps use ${path}. Use another name.`,
    { path },
  );
}

/** Windows has no permission bits to keep, and asks about many more names. */
const HAS_PERMISSIONS = !globalThis.navigator?.userAgent.includes('Windows');

/** Whether a rename can be a real move, which keeps the file's permissions. Otherwise it is written anew. */
export function canMove(from: string, to: string): boolean {
  const extension = /\.([^.]+)$/.exec(baseName(to))?.[1]?.toLowerCase() ?? '';
  return HAS_PERMISSIONS && mountOf(from) === mountOf(to) && !ASKS_BEFORE_MOVE.has(extension);
}

export function losesPermissions(from: string, to: string): boolean {
  return HAS_PERMISSIONS && !canMove(from, to);
}
