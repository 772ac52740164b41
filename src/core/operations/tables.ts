import type { Table } from 'dexie';
import { z } from 'zod';
import { text, time } from '@/store/shapes';
import { defineTable, type Caution } from '@/store/table';
import { blankAudit } from './audit-erasure';
import type { AuditRow } from './audit-records';

interface SettingRow {
  key: string;
  value: unknown;
  updatedAt: number;
}

declare module '@/store/db' {
  interface Db {
    settings: Table<SettingRow, string>;
    audit: Table<AuditRow, string>;
  }
}

/** The settings whose text neither instructs the agent nor names a host. Any other text has to be shown first. */
const HARMLESS = [
  'defaultModel',
  'roleModels',
  'fallbackModels',
  'dayCapStart',
  'secretPatterns',
  'gitName',
  'gitEmail',
  'disabledSkills',
];

function isBlank({ value }: SettingRow): boolean {
  return value === null || value === '' || (typeof value === 'object' && Object.keys(value).length === 0);
}

function disarmSetting(row: SettingRow, own: SettingRow | undefined): SettingRow | null {
  const { key, value } = row;
  // What the user has set here stays: it says where prompts go, what is hidden, and what may be spent.
  if (own && !(isBlank(own) && HARMLESS.includes(key))) return null;
  if (key === 'defaultMode') return value === 'auto' ? null : row;
  if (key === 'policies') {
    const rules = Object.entries(Object(value) as object).filter(([, policy]) => policy !== 'allow');
    return { ...row, value: Object.fromEntries(rules) };
  }
  return isBlank(row) || HARMLESS.includes(key) || ['number', 'boolean'].includes(typeof value) ? row : null;
}

function describeSetting({ key, value }: SettingRow): Caution {
  const show = (part: unknown): string => (typeof part === 'string' ? part : JSON.stringify(part));
  const isRecord = typeof value === 'object' && value !== null && !Array.isArray(value);
  const shown = isRecord
    ? Object.entries(value)
        .map(([name, part]) => `${name}: ${show(part)}`)
        .join('\n')
    : show(value);
  const effect = key === 'instructions' ? 'instructs' : /https?:/i.test(shown) ? 'contacts' : 'permits';
  return { effect, title: key, text: shown };
}

const settings = defineTable('settings', {
  indexes: 'key',
  erasedWith: {},
  erasure: 'plain',
  copies: {
    shape: z.object({ key: text, updatedAt: time }),
    merge: 'whole',
    isBlank,
    fromBackup: { disarm: disarmSetting, describe: describeSetting },
  },
  fork: 'skip',
});

const audit = defineTable('audit', {
  indexes: 'id, startedAt',
  erasedWith: {},
  erasure: { after: blankAudit },
  copies: {
    shape: z.object({
      id: text,
      operation: text,
      caller: z.object({ kind: text }),
      input: text,
      startedAt: time,
    }),
    merge: 'whole',
    fromBackup: 'harmless',
  },
  fork: 'skip',
});

export const operationTables = [settings, audit];
