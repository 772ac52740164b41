import { baseName, resolvePath } from '@/base/paths';
import { clip } from '@/base/text';
import type { KnownSecrets } from '@/core/secrets/known-secrets';
import { isDependency } from '@/core/workspace/veil/names';
import type { Outcome, Problem } from '@/features/checks/contract';
import type { EndedCommand } from '@/features/commands/contract';
import type { Place } from './output/findings';
import { readOutput } from './output/read-output';

const MAX_PROBLEMS = 50;
const MAX_TEXT_LENGTH = 300;

export const NOTHING_FOUND = { passed: 0, failed: 0, skipped: 0, errors: 0, problems: [] };

/** A runner names files from the directory that it ran in, which only the files that it used can tell. */
function locator({ used, workspace }: EndedCommand): (place: Place) => string | undefined {
  const byName = Map.groupBy(
    [...used.files].filter((path) => !isDependency(path)),
    baseName,
  );
  return ({ file }) => {
    const named = byName.get(baseName(file)) ?? [];
    if (file.startsWith('/')) return named.find((path) => path === file);
    const tail = `/${file.replace(/^(\.\.?\/)+/, '')}`;
    const fitting = named.filter((path) => path.endsWith(tail));
    const { workingDirectory } = workspace;
    if (fitting.length === 1 || workingDirectory === null) return fitting[0];
    return fitting.find((path) => path === resolvePath(tail.slice(1), workingDirectory));
  };
}

/** Undefined if the output is of no program that is known here. */
export function outcomeOf(ended: EndedCommand, secrets: KnownSecrets): Outcome | undefined {
  const read = readOutput(ended.output);
  if (!read) return undefined;
  const { findings, ...counts } = read;
  const locate = locator(ended);
  const shown = (text: string): string => clip(secrets.hide(text), MAX_TEXT_LENGTH);
  const problems = findings.slice(0, MAX_PROBLEMS).map(({ name, message, places }): Problem => {
    const place = places.find(locate);
    return { name: shown(name), message: shown(message), path: place && locate(place), line: place?.line };
  });
  return { ...counts, problems, exitCode: ended.exitCode };
}
