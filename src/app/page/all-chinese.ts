import { backup } from '@/features/backup/chinese';
import { changes } from '@/features/changes/chinese';
import { chats } from '@/features/chats/chinese';
import { checks } from '@/features/checks/chinese';
import { commands } from '@/features/commands/chinese';
import { delegation } from '@/features/delegation/chinese';
import { deviceModels } from '@/features/device-models/chinese';
import { documents } from '@/features/documents/chinese';
import { editing } from '@/features/editing/chinese';
import { files } from '@/features/files/chinese';
import { folders } from '@/features/folders/chinese';
import { git } from '@/features/git/chinese';
import { interchange } from '@/features/interchange/chinese';
import { knowledge } from '@/features/knowledge/chinese';
import { mcp } from '@/features/mcp/chinese';
import { memory } from '@/features/memory/chinese';
import { previews } from '@/features/previews/chinese';
import { providers } from '@/features/providers/chinese';
import { search } from '@/features/search/chinese';
import { settings } from '@/features/settings/chinese';
import { skills } from '@/features/skills/chinese';
import { tools } from '@/features/tools/chinese';
import { trash } from '@/features/trash/chinese';
import { web } from '@/features/web/chinese';
import { work } from '@/features/work/chinese';
import { workflows } from '@/features/workflows/chinese';

const FEATURES = [
  backup,
  changes,
  chats,
  checks,
  commands,
  delegation,
  deviceModels,
  documents,
  editing,
  files,
  folders,
  git,
  interchange,
  knowledge,
  mcp,
  memory,
  previews,
  providers,
  search,
  settings,
  skills,
  tools,
  trash,
  web,
  work,
  workflows,
];

/** The Chinese of what the engine says in English, by the keys of `kit/operation-words.ts`. It loads with the later strings. */
export const CHINESE: Record<string, string> = Object.fromEntries(
  FEATURES.flatMap(({ operations, phrases = {} }) => [
    ...Object.entries(operations).map(([name, text]) => [`operation ${name}`, text]),
    ...Object.entries(phrases).map(([english, text]) => [`phrase ${english}`, text]),
  ]),
);
