import { posix, win32 } from 'path-unified';
import picomatch from 'picomatch';
import { cwd } from '@/sandbox/node/system';

const resolve = (...parts: string[]): string => posix.resolve(cwd(), ...parts);

const path: Record<string, unknown> = {
  ...posix,
  resolve,
  relative: (from: string, to: string) => posix.relative(resolve(from), resolve(to)),
  matchesGlob: (name: string, glob: string) => picomatch.isMatch(name, glob),
};

// The library for `url` imports it in this form.
export default Object.assign(path, { posix: path, win32: { ...win32, posix: path, win32 } });
