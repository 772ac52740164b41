import { useLiveQuery } from 'dexie-react-hooks';
import { Trash } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { VList } from 'virtua';
import type { Trashed } from '@/features/trash/contract';
import { attempt } from '@/kit/attempt';
import { Badge } from '@/kit/badge';
import { Button, IconButton } from '@/kit/button';
import { ConfirmDialog } from '@/kit/confirm-dialog';
import { invoke } from '@/kit/engine';
import { t } from '@/kit/i18n';
import { ScreenHeader } from '@/kit/layout';
import { MAIN } from '@/kit/page';
import { listOf } from '@/kit/slots';
import { EmptyState, Loading } from '@/kit/states';
import { When } from '@/kit/when';

interface Item extends Trashed {
  id: string;
  title: string;
  deletedAt: number;
}

async function readTrash(): Promise<Item[]> {
  const lists = listOf('trash.kinds').map(async (kind) =>
    (await kind.list()).map(({ id, title, deletedAt }) => ({
      ...kind,
      id,
      title,
      deletedAt: deletedAt ?? 0,
    })),
  );
  return (await Promise.all(lists)).flat().sort((a, b) => b.deletedAt - a.deletedAt);
}

export function TrashScreen(): ReactElement {
  const items = useLiveQuery(readTrash);
  const [purging, setPurging] = useState<Item[] | null>(null);

  return (
    <main className={MAIN}>
      <ScreenHeader title={t('nav.trash')}>
        {items && items.length > 0 && (
          <Button variant="danger" onClick={() => setPurging(items)}>
            {t('trash.empty')}
          </Button>
        )}
      </ScreenHeader>
      {!items && <Loading />}
      {items?.length === 0 && <EmptyState icon={Trash} title={t('trash.none')} text={t('trash.noneHint')} />}
      {items && items.length > 0 && (
        <VList data={items} role="list" className="min-h-0 flex-1">
          {(item) => (
            <div key={item.id} role="listitem" className="flex h-10 items-center gap-3 border-b px-3 md:pl-5">
              <Badge>{t(item.label)}</Badge>
              <span className="flex-1 truncate">{item.title}</span>
              <When time={item.deletedAt} className="max-sm:hidden" />
              <Button onClick={() => attempt(() => item.restore(item.id))}>{t('chats.restore')}</Button>
              <IconButton icon={Trash} label={t('trash.purge')} onClick={() => setPurging([item])} />
            </div>
          )}
        </VList>
      )}
      {purging && (
        <ConfirmDialog
          title={t('trash.purgeTitle', { count: purging.length, title: purging[0]?.title ?? '' })}
          text={t('trash.purgeText')}
          label={t('trash.purge')}
          onConfirm={() => invoke('purge_trash', { items: purging.map(({ kind, id }) => ({ kind, id })) })}
          onClose={() => setPurging(null)}
        />
      )}
    </main>
  );
}
