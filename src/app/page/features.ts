import { audit } from '@/features/audit/ui/register';
import { backup } from '@/features/backup/ui/register';
import { changes } from '@/features/changes/ui/register';
import { chats } from '@/features/chats/ui/register';
import { checks } from '@/features/checks/ui/register';
import { commands } from '@/features/commands/ui/register';
import { delegation } from '@/features/delegation/ui/register';
import { deviceModels } from '@/features/device-models/ui/register';
import { diagrams } from '@/features/diagrams/ui/register';
import { documents } from '@/features/documents/ui/register';
import { editing } from '@/features/editing/ui/register';
import { files } from '@/features/files/ui/register';
import { folders } from '@/features/folders/ui/register';
import { git } from '@/features/git/ui/register';
import { interchange } from '@/features/interchange/ui/register';
import { knowledge } from '@/features/knowledge/ui/register';
import { mcp } from '@/features/mcp/ui/register';
import { memory } from '@/features/memory/ui/register';
import { previews } from '@/features/previews/ui/register';
import { providers } from '@/features/providers/ui/register';
import { search } from '@/features/search/ui/register';
import { settings } from '@/features/settings/ui/register';
import { skills } from '@/features/skills/ui/register';
import { tools } from '@/features/tools/ui/register';
import { trash } from '@/features/trash/ui/register';
import { web } from '@/features/web/ui/register';
import { work } from '@/features/work/ui/register';
import { workflows } from '@/features/workflows/ui/register';
import { shell } from './shell';

/** What goes into one slot is shown in this order. */
export const FEATURES = [
  shell,
  audit,
  backup,
  changes,
  chats,
  checks,
  previews,
  commands,
  delegation,
  deviceModels,
  diagrams,
  documents,
  editing,
  files,
  folders,
  git,
  interchange,
  knowledge,
  mcp,
  memory,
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
