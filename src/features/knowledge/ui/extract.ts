import type { NavigateFunction } from 'react-router';
import { projectIdOf } from '@/features/work/contract';
import { db } from '@/kit/db';
import { invoke } from '@/kit/engine';
import { t } from '@/kit/i18n';

/** Compiles a chat into the first base of its project, or of all projects if it has none. One is made if need be. */
export async function extractFromChat(chatId: string, navigate: NavigateFunction): Promise<void> {
  const projectId = await projectIdOf(db, chatId);
  const id =
    (await db.bases.filter((base) => base.projectId === projectId).first())?.id ??
    (await invoke('create_knowledge_base', { name: t('knowledge.fromChats'), project_id: projectId }));
  await invoke('extract_knowledge', { base_id: id, chat_id: chatId });
  await navigate(`/knowledge/${id}`);
}
