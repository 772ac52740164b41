import { useLiveQuery } from 'dexie-react-hooks';
import type { ReactElement } from 'react';
import { mountOf, relativeTo } from '@/base/paths';
import { rootChatId } from '@/core/chat/family';
import { isAlwaysHidden } from '@/core/workspace/veil/names';
import { act } from '@/kit/attempt';
import { Button } from '@/kit/button';
import { db } from '@/kit/db';
import { t } from '@/kit/i18n';

/** Under a call that was refused a hidden file. `shown` is whole, or relative to the chat's working folder. */
export function AllowFile({ chatId, shown }: { chatId: string; shown: string }): ReactElement | null {
  const file = useLiveQuery(async () => {
    const chat = await db.chats.get(await rootChatId(db, chatId));
    const isWhole = shown.startsWith('/');
    const folder = await db.folders.get(
      isWhole ? { name: mountOf(shown) } : { id: chat?.workingFolderId ?? '' },
    );
    if (!folder) return null;
    const path = isWhole ? relativeTo(`/${folder.name}`, shown) : shown;
    const isAllowed = (await db.allowedFiles.get([folder.id, path])) !== undefined;
    return { input: { folder_id: folder.id, path }, whole: `/${folder.name}/${path}`, isAllowed };
  }, [chatId, shown]);
  if (!file || isAlwaysHidden(file.whole)) return null;
  return (
    <div className="flex flex-wrap items-center gap-2 pb-1 pl-6 text-xs text-muted">
      <Button onClick={() => act(file.isAllowed ? 'hide_file' : 'allow_file', file.input)}>
        {file.isAllowed ? t('allowed.hide') : t('allowed.allow', { path: file.whole })}
      </Button>
      {file.isAllowed && <span>{t('allowed.now')}</span>}
    </div>
  );
}
