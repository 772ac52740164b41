import { useLiveQuery } from 'dexie-react-hooks';
import { CornerLeftUp } from 'lucide-react';
import type { ReactElement } from 'react';
import { db } from '@/kit/db';
import { HeaderLink } from '@/kit/header-link';
import { t } from '@/kit/i18n';

export function ParentLink({ chatId }: { chatId: string }): ReactElement | null {
  const parentId = useLiveQuery(async () => (await db.chats.get(chatId))?.parentId, [chatId]);
  return parentId ? (
    <HeaderLink to={`/chat/${parentId}`} icon={CornerLeftUp} label={t('delegate.parent')} />
  ) : null;
}
