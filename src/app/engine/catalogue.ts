import type { z } from 'zod';
import type { FeatureHooks, Catalogue } from '@/core/operations/operation';
import { backupHooks, backupOperations } from '@/features/backup/engine/operations';
import { changeOperations } from '@/features/changes/engine/operations';
import { chatOperations } from '@/features/chats/engine/operations';
import { sandboxOperations } from '@/features/commands/engine/operations';
import { delegationOperations } from '@/features/delegation/engine/operations';
import { deviceModelHooks, deviceModelOperations } from '@/features/device-models/engine/operations';
import { documentOperations } from '@/features/documents/engine/operations';
import { editingOperations } from '@/features/editing/engine/operations';
import { ownFileOperations } from '@/features/files/engine/operations';
import { folderOperations } from '@/features/folders/engine/operations';
import { gitOperations } from '@/features/git/engine/operations';
import { interchangeOperations } from '@/features/interchange/engine/operations';
import { knowledgeHooks, knowledgeOperations } from '@/features/knowledge/engine/operations';
import { mcpHooks, mcpOperations } from '@/features/mcp/engine/operations';
import { memoryHooks, memoryOperations } from '@/features/memory/engine/operations';
import { providerOperations } from '@/features/providers/engine/operations';
import { historyOperations } from '@/features/search/engine/operations';
import { settingsOperations } from '@/features/settings/engine/operations';
import { skillHooks, skillOperations } from '@/features/skills/engine/operations';
import { discoveryOperations } from '@/features/tools/engine/operations';
import { trashOperations } from '@/features/trash/engine/operations';
import { webOperations } from '@/features/web/engine/operations';
import { workHooks, workOperations } from '@/features/work/engine/operations';
import { workflowHooks, workflowOperations } from '@/features/workflows/engine/operations';

/** Core tools reach the model in this order. */
const OPERATIONS = [
  ...editingOperations,
  ...sandboxOperations,
  ...workOperations,
  ...skillOperations,
  ...delegationOperations,
  ...documentOperations,
  ...memoryOperations,
  ...knowledgeOperations,
  ...discoveryOperations,
  ...chatOperations,
  ...changeOperations,
  ...folderOperations,
  ...ownFileOperations,
  ...gitOperations,
  ...providerOperations,
  ...deviceModelOperations,
  ...settingsOperations,
  ...trashOperations,
  ...backupOperations,
  ...interchangeOperations,
  ...historyOperations,
  ...workflowOperations,
  ...webOperations,
  ...mcpOperations,
];

export const catalogue: Catalogue = new Map(OPERATIONS.map((operation) => [operation.name, operation]));

export const hooks: FeatureHooks[] = [
  ...workHooks,
  backupHooks,
  memoryHooks,
  skillHooks,
  knowledgeHooks,
  workflowHooks,
  mcpHooks,
  deviceModelHooks,
];

type Known = (typeof OPERATIONS)[number];
type Named<Name> = Extract<Known, { name: Name }>;

export type OperationName = Known['name'];
export type InputOf<Name extends OperationName> = z.input<Named<Name>['input']>;
export type ValueOf<Name extends OperationName> = Required<Awaited<ReturnType<Named<Name>['run']>>>['value'];
