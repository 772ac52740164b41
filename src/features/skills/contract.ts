import type { Bytes } from '@/base/entries';
import type { Edits } from '@/store/edits';
import type { skillOperations } from './engine/operations';

export const SKILL_FILE = 'SKILL.md';

export function isManifest(path: string): boolean {
  return path.toLowerCase() === SKILL_FILE.toLowerCase();
}

/** A name as it is compared, however it was written or typed. */
export function commandNameOf(written: string): string {
  return written
    .normalize()
    .trim()
    .toLowerCase()
    .replace(/^\//, '')
    .replace(/[\s_]+/g, '-');
}

/** The skills that a chat has loaded are mounted at `/.skills/<name>`. */
export const SKILLS_MOUNT = '.skills';

/** A skill that the user wrote or imported. */
export interface StoredSkill {
  id: string;
  name: string;
  description: string;
  /** Each `data` is base64. */
  files: { path: string; data: string }[];
  enabled: boolean;
  /** Turning it on or off is no edit. */
  edits: Edits;
  updatedAt: number;
}

export interface SkillFile {
  /** Below the skill's own directory. */
  path: string;
  bytes: Bytes;
}

/** A copy, so that the scripts stay those which the loaded instructions describe. */
export interface LoadedSkill {
  chatId: string;
  name: string;
  files: SkillFile[];
}

/** What a skill says of itself. */
export interface SkillFacts {
  name: string;
  description: string;
  /** What to type after its command, such as `[issue] [branch]`. */
  argumentHint?: string;
  /** Absent if both may start it. */
  onlyFor?: 'user' | 'model';
}

export interface SkillSummary extends SkillFacts {
  origin: 'own' | 'folder' | 'built-in';
  enabled: boolean;
  /** Where a folder's skill or command is. */
  path?: string;
  /** Why a folder's skill cannot be used. */
  fault?: string;
}

declare module '@/core/operations/names' {
  interface FeatureOperations {
    skills: typeof skillOperations;
  }
}

declare module '@/base/error-codes' {
  interface FeatureErrors {
    skills: 'bad_skill' | 'skill_exists' | 'skill_name_reserved' | 'skill_too_large' | 'unknown_skill';
  }
}

declare module '@/core/operations/settings' {
  interface Settings {
    /** Built-in skills that are turned off. */
    disabledSkills?: string[];
  }
}
