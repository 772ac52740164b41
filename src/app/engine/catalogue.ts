import type { Catalogue, FeatureHooks } from '@/core/operations/operation';
import { backup } from '@/features/backup/engine/register';
import { changes } from '@/features/changes/engine/register';
import { chats } from '@/features/chats/engine/register';
import { checks } from '@/features/checks/engine/register';
import { commands } from '@/features/commands/engine/register';
import { delegation } from '@/features/delegation/engine/register';
import { deviceModels } from '@/features/device-models/engine/register';
import { documents } from '@/features/documents/engine/register';
import { editing } from '@/features/editing/engine/register';
import { files } from '@/features/files/engine/register';
import { folders } from '@/features/folders/engine/register';
import { git } from '@/features/git/engine/register';
import { interchange } from '@/features/interchange/engine/register';
import { knowledge } from '@/features/knowledge/engine/register';
import { mcp } from '@/features/mcp/engine/register';
import { memory } from '@/features/memory/engine/register';
import { previews } from '@/features/previews/engine/register';
import { providers } from '@/features/providers/engine/register';
import { search } from '@/features/search/engine/register';
import { settings } from '@/features/settings/engine/register';
import { skills } from '@/features/skills/engine/register';
import { tools } from '@/features/tools/engine/register';
import { trash } from '@/features/trash/engine/register';
import { web } from '@/features/web/engine/register';
import { work } from '@/features/work/engine/register';
import { workflows } from '@/features/workflows/engine/register';

/** Core tools reach the model in this order, and so do the topics of its situation. */
const FEATURES = [
  editing,
  commands,
  checks,
  previews,
  work,
  skills,
  delegation,
  documents,
  memory,
  knowledge,
  tools,
  chats,
  changes,
  folders,
  files,
  git,
  providers,
  deviceModels,
  settings,
  trash,
  backup,
  interchange,
  search({
    kinds: ['chat', 'task', 'idea', 'knowledge'],
    load: async () => (await import('@/app/searchables')).HISTORY,
  }),
  workflows,
  web,
  mcp,
];

export const catalogue: Catalogue = new Map(
  FEATURES.flatMap(({ operations }) => operations).map((operation) => [operation.name, operation]),
);

export const hooks: FeatureHooks[] = FEATURES.flatMap((feature) => feature.hooks ?? []);
