import { audit } from '@/features/audit/strings';
import { backup } from '@/features/backup/strings';
import { changes } from '@/features/changes/strings';
import { chats } from '@/features/chats/strings';
import { checks } from '@/features/checks/strings';
import { commands } from '@/features/commands/strings';
import { delegation } from '@/features/delegation/strings';
import { deviceModels } from '@/features/device-models/strings';
import { diagrams } from '@/features/diagrams/strings';
import { documents } from '@/features/documents/strings';
import { editing } from '@/features/editing/strings';
import { files } from '@/features/files/strings';
import { folders } from '@/features/folders/strings';
import { git } from '@/features/git/strings';
import { interchange } from '@/features/interchange/strings';
import { knowledge } from '@/features/knowledge/strings';
import { mcp } from '@/features/mcp/strings';
import { memory } from '@/features/memory/strings';
import { previews } from '@/features/previews/strings';
import { providers } from '@/features/providers/strings';
import { search } from '@/features/search/strings';
import { settings } from '@/features/settings/strings';
import { skills } from '@/features/skills/strings';
import { tools } from '@/features/tools/strings';
import { trash } from '@/features/trash/strings';
import { web } from '@/features/web/strings';
import { work } from '@/features/work/strings';
import { workflows } from '@/features/workflows/strings';
import { errors } from '@/kit/error-strings';
import { kit } from '@/kit/strings';
import { shell } from './strings';

/** Each string is `[English, 简体中文]`, so that neither can be missing. `_one` and `_other` follow `count`. */
export const STRINGS = {
  ...shell,
  ...errors,
  ...audit,
  ...backup,
  ...changes,
  ...chats,
  ...checks,
  ...previews,
  ...commands,
  ...delegation,
  ...deviceModels,
  ...diagrams,
  ...documents,
  ...editing,
  ...files,
  ...folders,
  ...git,
  ...interchange,
  ...knowledge,
  ...mcp,
  ...memory,
  ...providers,
  ...search,
  ...settings,
  ...skills,
  ...tools,
  ...trash,
  ...web,
  ...work,
  ...workflows,
  ...kit,
} satisfies Record<string, readonly [string, string]>;

type All = typeof STRINGS;

declare module '@/kit/i18n' {
  interface Strings extends All {}
}

export { CHINESE } from './all-chinese';
