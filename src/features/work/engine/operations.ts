import type { FeatureHooks } from '@/core/operations/operation';
import { evaluationOperations, watchEvaluations } from './evaluation';
import { followChats } from './follow-chats';
import { ideaOperations } from './idea-operations';
import { taskManager } from './plan';
import { addChatToProject, projectSituation } from './project-chats';
import { projectFolderOperations } from './project-folders';
import { projectOperations } from './project-operations';
import { taskAgentOperations } from './task-agent';
import { takeTask } from './task-draft';
import { taskOperations } from './task-operations';
import { trashingOperations } from './trash-operations';

export const workOperations = [
  taskManager,
  ...taskOperations,
  ...taskAgentOperations,
  ...projectOperations,
  ...projectFolderOperations,
  addChatToProject,
  ...ideaOperations,
  ...evaluationOperations,
  ...trashingOperations,
] as const;

export const workHooks: FeatureHooks[] = [
  { situation: projectSituation, takeTask },
  { watch: followChats },
  { watch: watchEvaluations },
];
