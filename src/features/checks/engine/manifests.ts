import { hasCode } from '@/base/errors';
import { childOf } from '@/base/paths';
import { decodeText } from '@/base/text';
import type { FileSource } from '@/core/workspace/workspace';

export type Files = Pick<FileSource, 'list' | 'read'>;

interface Manifest {
  scripts: Record<string, string>;
  packageManager: string;
}

/** Empty if it is absent or hidden. */
export async function textOf(files: Files, path: string): Promise<string> {
  const bytes = await files.read(path).catch((error: unknown) => {
    if (hasCode(error, 'secret_file', 'file_too_large')) return null;
    throw error;
  });
  return bytes ? decodeText(bytes) : '';
}

/** A `package.json` that is no JSON has no scripts, as one in the middle of a merge. */
export async function manifestIn(files: Files, directory: string): Promise<Manifest> {
  const text = await textOf(files, childOf(directory, 'package.json'));
  let parsed: Record<string, unknown> = {};
  try {
    parsed = Object(JSON.parse(text)) as typeof parsed;
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
  }
  const scripts = Object.entries(Object(parsed.scripts) as object).filter(
    ([, body]) => typeof body === 'string',
  );
  const { packageManager } = parsed;
  return {
    scripts: Object.fromEntries(scripts) as Manifest['scripts'],
    packageManager: typeof packageManager === 'string' ? packageManager : '',
  };
}
