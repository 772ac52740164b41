import { commentText } from '@/features/changes/searchable';
import { attachmentText, callText, chatText, queuedText, saidText } from '@/features/chats/searchable';
import { checkText } from '@/features/checks/searchable';
import { baseText, currentKnowledgeText, knowledgeText, sourceText } from '@/features/knowledge/searchable';
import { serverText } from '@/features/mcp/searchable';
import { memoryText } from '@/features/memory/searchable';
import type { Searchable } from '@/features/search/contract';
import { folderText, providerText, settingText } from '@/features/settings/searchable';
import { skillText } from '@/features/skills/searchable';
import { evaluationText, ideaText, projectText, taskText } from '@/features/work/searchable';
import { runText, workflowText } from '@/features/workflows/searchable';

/**
 * What Ctrl/Cmd+K searches, in this order. The small tables come first, so that their hits do not wait for a first
 * reading of all messages. Those that may not fit into memory come last, so that messages never wait for them.
 */
export const SEARCHABLES: Searchable[] = [
  workflowText,
  skillText,
  memoryText,
  baseText,
  knowledgeText,
  projectText,
  checkText,
  ideaText,
  evaluationText,
  taskText,
  settingText,
  providerText,
  folderText,
  serverText,
  queuedText,
  commentText,
  chatText,
  sourceText,
  attachmentText,
  runText,
  callText,
];

/** What the agent can search. */
export const HISTORY: Searchable[] = [currentKnowledgeText, ideaText, taskText, saidText];
