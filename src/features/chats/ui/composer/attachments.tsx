import { useLiveQuery } from 'dexie-react-hooks';
import { FileText, X } from 'lucide-react';
import type { ReactElement } from 'react';
import type { PreviewTarget } from '@/features/documents/contract';
import { act } from '@/kit/attempt';
import { Button, IconButton } from '@/kit/button';
import { db } from '@/kit/db';
import { t } from '@/kit/i18n';
import { actionOf } from '@/kit/slots';

export function unsentAttachmentIds(chatId: string): Promise<string[]> {
  return db.attachments.where({ chatId, sent: 0 }).primaryKeys();
}

export function PreviewButton({ name, target }: { name: string; target: PreviewTarget }): ReactElement {
  return (
    <Button
      icon={FileText}
      title={t('panel.preview')}
      className="my-0.5 mr-1 max-w-64"
      onClick={() => actionOf('documents.preview')(target)}
    >
      <span className="truncate">{name}</span>
    </Button>
  );
}

export function UnsentAttachments({ chatId, ids }: { chatId: string; ids: string[] }): ReactElement | null {
  const names = useLiveQuery(
    async () => (await db.attachments.bulkGet(ids)).map((file) => file?.name ?? ''),
    [ids.join()],
  );
  if (ids.length === 0) return null;
  return (
    <ul aria-label={t('attachments.label')} className="flex flex-wrap gap-x-2 px-3 pt-2">
      {ids.map((id, index) => (
        <li key={id} className="flex items-center">
          <PreviewButton name={names?.[index] ?? ''} target={{ chatId, attachmentId: id }} />
          <IconButton
            icon={X}
            label={t('attachments.remove', { name: names?.[index] ?? '' })}
            onClick={() => act('remove_attachment', { id })}
          />
        </li>
      ))}
    </ul>
  );
}
