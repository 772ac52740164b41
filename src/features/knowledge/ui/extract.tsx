import { BookOpen } from 'lucide-react';
import type { ReactElement } from 'react';
import { useNavigate, type NavigateFunction } from 'react-router';
import { projectIdOf } from '@/features/work/contract';
import { attempt } from '@/kit/attempt';
import { db } from '@/kit/db';
import { invoke } from '@/kit/engine';
import { t } from '@/kit/i18n';
import { MenuItem } from '@/kit/menu';

/** Compiles a chat into the first base of its project, or of all projects if it has none. One is made if need be. */
async function extractFromChat(chatId: string, navigate: NavigateFunction): Promise<void> {
  const projectId = await projectIdOf(db, chatId);
  const id =
    (await db.bases.filter((base) => base.projectId === projectId).first())?.id ??
    (await invoke('create_knowledge_base', { name: t('knowledge.fromChats'), project_id: projectId }));
  await invoke('extract_knowledge', { base_id: id, chat_id: chatId });
  await navigate(`/knowledge/${id}`);
}

export function ExtractItem({ chatId }: { chatId: string }): ReactElement {
  const navigate = useNavigate();
  return (
    <MenuItem
      icon={BookOpen}
      label={t('knowledge.extract')}
      onClick={() => attempt(() => extractFromChat(chatId, navigate))}
    />
  );
}
