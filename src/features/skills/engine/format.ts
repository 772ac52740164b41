import { unzipSync } from 'fflate';
import { parseDocument, type Document } from 'yaml';
import type { Bytes } from '@/base/entries';
import { DeskhandError } from '@/base/errors';
import { clip, decodeText } from '@/base/text';
import {
  commandNameOf,
  isManifest,
  SKILL_FILE,
  type SkillFacts,
  type SkillFile,
} from '@/features/skills/contract';

const LIMITS = { files: 200, megabytes: 10 };
const FIRST_LINE_LENGTH = 200;
const NAME = /^(?=.{1,64}$)[\p{L}\p{N}]+([-.:]+[\p{L}\p{N}]+)*$/u;

export interface Manifest extends SkillFacts {
  body: string;
  /** For `$name` in the body, by position. */
  argumentNames: string[];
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

/**
 * People write `description: Use when: …` and `argument-hint: [a] [b]`, which strict YAML refuses and other agents
 * accept. So a line that is no YAML by itself has its value taken as text.
 */
function readFields(head: string): Record<string, unknown> {
  const parse = (text: string): Document => parseDocument(text, { schema: 'failsafe', uniqueKeys: false });
  // Text that is pasted from a page brings no-break spaces, which YAML does not count as spaces.
  const fields = head
    .replaceAll('\u00A0', ' ')
    .replace(/^([\w-]+): +([^>|\s].*(?:\n[ \t]+\S.*)*)/gm, (field, key: string, value: string) =>
      (key === 'argument-hint' && value.startsWith('[')) || parse(field).errors.length > 0
        ? `${key}: >-\n  ${value.replace(/\n\s+/g, ' ')}`
        : field,
    );
  const yaml = parse(fields);
  if (yaml.errors[0]) throw invalid(yaml.errors[0].message);
  return Object(yaml.toJS()) as Record<string, unknown>;
}

function textOf(value: unknown): string {
  return typeof value === 'string' ? value.replace(/\s+/g, ' ').trim() : '';
}

/**
 * `directory` is the name of one that states none. As in other agents every field is optional, and the first line of
 * the text stands in for a description.
 */
export function parseManifest(bytes: Bytes, directory = ''): Manifest {
  const text = decodeText(bytes).replace(/\r\n?/g, '\n').trimStart();
  const [, head, rest = text] = /^---[ \t]*\n((?:[^]*?\n)??)---[ \t]*(?:\n|$)([^]*)/.exec(text) ?? [];
  if (head === undefined && /^---[ \t]*\n/.test(text))
    throw invalid('the fields at its top need a second line of --- after them.');
  const fields = readFields(head ?? '');
  const body = rest.trim();
  const name = [textOf(fields.name), directory].map(commandNameOf).find((one) => NAME.test(one));
  if (!name) throw invalid('its name must be up to 64 letters, digits and hyphens, such as pdf-forms.');
  const stated = [fields.description, fields.when_to_use].map(textOf).join(' ').trim();
  const description = stated || clip(textOf(body.split('\n', 1)[0]).replace(/^#+ /, ''), FIRST_LINE_LENGTH);
  if (!description) throw invalid('it has no description.');
  return {
    name,
    description,
    body,
    argumentHint: textOf(fields['argument-hint']) || undefined,
    argumentNames: [fields.arguments].flat().flatMap((one) => textOf(one).match(/[\w-]+/g) ?? []),
    onlyFor: /^(true|yes|on|1)$/i.test(textOf(fields['disable-model-invocation']))
      ? 'user'
      : /^(false|no|off|0)$/i.test(textOf(fields['user-invocable']))
        ? 'model'
        : undefined,
  };
}

export function factsIn({ body: _body, argumentNames: _names, ...facts }: Manifest): SkillFacts {
  return facts;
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
