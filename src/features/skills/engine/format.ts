import { unzipSync } from 'fflate';
import { parseDocument } from 'yaml';
import type { Bytes } from '@/base/entries';
import { DeskhandError } from '@/base/errors';
import { decodeText } from '@/base/text';
import { isManifest, SKILL_FILE, type SkillFile } from '@/features/skills/contract';

const LIMITS = { files: 200, megabytes: 10 };
const MAX_DESCRIPTION_LENGTH = 1024;

export interface Manifest {
  name: string;
  description: string;
  body: string;
}

export function invalid(cause: string): DeskhandError {
  return new DeskhandError('bad_skill', `This is not a valid skill: ${cause}`, { cause });
}

/** Call it with each file's size, before the file is read. */
export function sizeGuard(): (size: number) => void {
  let [files, bytes] = [0, 0];
  return (size) => {
    if (++files <= LIMITS.files && (bytes += size) <= LIMITS.megabytes * 2 ** 20) return;
    throw new DeskhandError(
      'skill_too_large',
      `Skills are limited to ${LIMITS.files} files and ${LIMITS.megabytes} MB.`,
      LIMITS,
    );
  };
}

/** `directory` is the name of one that states none. */
export function parseManifest(bytes: Bytes, directory = ''): Manifest {
  const [, head, body = ''] =
    /^---[ \t]*\n([^]*?)\n---[ \t]*(?:\n|$)([^]*)/.exec(
      decodeText(bytes).replace(/\r\n?/g, '\n').trimStart(),
    ) ?? [];
  if (head === undefined)
    throw invalid(`${SKILL_FILE} must start with a name and a description between two lines of ---.`);
  // People write "description: Use when: …", which strict YAML refuses and other agents accept.
  const yaml = parseDocument(
    // Text that is pasted from a page brings no-break spaces, which YAML does not count as spaces.
    head
      .replaceAll('\u00A0', ' ')
      .replace(/^description: +([^"'>|\s].*: .*)$(?!\n[ \t])/m, 'description: >-\n  $1'),
    { schema: 'failsafe' },
  );
  if (yaml.errors[0]) throw invalid(yaml.errors[0].message);
  const name = String((yaml.get('name') as string | undefined) ?? directory)
    .trim()
    .toLowerCase()
    .replace(/[\s_]+/g, '-');
  const description = yaml.get('description');
  if (!/^[a-z\d]+(-[a-z\d]+)*$/.test(name) || name.length > 64)
    throw invalid('its name must be up to 64 letters, digits and hyphens, such as pdf-forms.');
  if (typeof description !== 'string' || !description.trim()) throw invalid('it has no description.');
  if (description.length > MAX_DESCRIPTION_LENGTH)
    throw invalid(`its description is over ${MAX_DESCRIPTION_LENGTH} characters.`);
  return { name, description: description.replace(/\s+/g, ' ').trim(), body: body.trim() };
}

export function manifestOf(files: SkillFile[], directory?: string): Manifest {
  const paths = new Set<string>();
  for (const { path } of files) {
    if (path.split('/').some((part) => /^\.{0,2}$|[\\\p{Cc}]/u.test(part)))
      throw invalid(`"${path}" is not a path inside the skill.`);
    if (paths.has(path.toLowerCase())) throw invalid(`it has "${path}" twice.`);
    paths.add(path.toLowerCase());
  }
  const file = files.find(({ path }) => isManifest(path));
  if (!file) throw invalid(`it has no ${SKILL_FILE}.`);
  return parseManifest(file.bytes, directory);
}

function unzip(archive: Bytes): SkillFile[] {
  const guard = sizeGuard();
  try {
    const files = unzipSync(archive, {
      filter({ name, size, originalSize }) {
        if (/[/\\]$|(^|\/)(__MACOSX|\.DS_Store|\.git)(\/|$)/.test(name)) return false;
        guard(Math.max(size, originalSize));
        return true;
      },
    });
    return Object.entries(files).map(([path, bytes]) => ({
      path: path.replaceAll('\\', '/').replace(/^\.\//, ''),
      bytes,
    }));
  } catch (error) {
    throw error instanceof DeskhandError ? error : invalid('it is not a whole ZIP file.');
  }
}

/** Each outermost directory with a SKILL.md is a skill. */
export function skillsInZip(archive: Bytes): { directory?: string; files: SkillFile[] }[] {
  const files = unzip(archive);
  const roots = files
    .filter(({ path }) => isManifest(path.replace(/.*\//, '')))
    .map(({ path }) => path.replace(/[^/]*$/, ''));
  if (roots.length === 0) throw invalid(`it has no ${SKILL_FILE}.`);
  return roots
    .filter((root) => !roots.some((other) => other !== root && root.startsWith(other)))
    .map((root) => ({
      directory: root.split('/').at(-2),
      files: files
        .filter(({ path }) => path.startsWith(root))
        .map(({ path, bytes }) => ({ path: path.slice(root.length), bytes })),
    }));
}
