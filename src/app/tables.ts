import { chatTables } from '@/core/chat/tables';
import { modelTables } from '@/core/models/tables';
import { operationTables } from '@/core/operations/tables';
import { secretTables } from '@/core/secrets/tables';
import { workspaceTables } from '@/core/workspace/tables';
import { backupTables } from '@/features/backup/tables';
import { changeTables } from '@/features/changes/tables';
import { checkTables } from '@/features/checks/tables';
import { commandTables } from '@/features/commands/tables';
import { folderTables } from '@/features/folders/tables';
import { gitTables } from '@/features/git/tables';
import { knowledgeTables } from '@/features/knowledge/tables';
import { mcpTables } from '@/features/mcp/tables';
import { memoryTables } from '@/features/memory/tables';
import { skillTables } from '@/features/skills/tables';
import { webTables } from '@/features/web/tables';
import { workTables } from '@/features/work/tables';
import { workflowTables } from '@/features/workflows/tables';
import { layoutOf } from '@/store/layout';
import type { Declarations, TableName } from '@/store/table';
import { storeTables } from '@/store/tables';

/** A table comes before those that it refers to, so a new feature's go above the core's. */
const LISTED = [
  ...backupTables,
  ...changeTables,
  ...checkTables,
  ...commandTables,
  ...folderTables,
  ...gitTables,
  ...knowledgeTables,
  ...mcpTables,
  ...memoryTables,
  ...skillTables,
  ...webTables,
  ...workflowTables,
  ...workTables,

  ...operationTables,
  ...chatTables,
  ...modelTables,
  ...workspaceTables,
  ...secretTables,
  ...storeTables,
];

/** If this does not compile, the table that the error names is in `Db` but not in the list. */
const _unlisted: Record<Exclude<TableName, (typeof LISTED)[number]['name']>, never> = {};

export const TABLES: Declarations = new Map(LISTED.map((table) => [table.name, table]));

export const LAYOUT = layoutOf(TABLES);
