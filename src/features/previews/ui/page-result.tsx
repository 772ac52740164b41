import { AppWindow } from 'lucide-react';
import type { ReactElement } from 'react';
import { rootChatId } from '@/core/chat/family';
import type { Call } from '@/core/chat/records';
import { attempt } from '@/kit/attempt';
import { Button } from '@/kit/button';
import { db } from '@/kit/db';
import { StoredPicture } from '@/kit/diff/picture';
import { t } from '@/kit/i18n';
import { showPage, targetAt } from './shown';

/** Under a call that has started a server or looked at a page. */
export function PageResult({ call: { state, chatId } }: { call: Call }): ReactElement | null {
  const card = 'result' in state ? state.result.card : undefined;
  if (card?.kind !== 'page' && card?.kind !== 'server') return null;
  const target = card.kind === 'page' ? card.target : targetAt(card.port);
  return (
    <div className="flex flex-wrap items-end gap-2 pb-1 pl-6">
      {card.kind === 'page' && card.hash && (
        <div className="max-h-40 max-w-64 overflow-hidden rounded-lg border">
          <StoredPicture path="page.png" hash={card.hash} />
        </div>
      )}
      <Button
        icon={AppWindow}
        onClick={() => attempt(async () => showPage(await rootChatId(db, chatId), target))}
      >
        {t('preview.open')}
      </Button>
    </div>
  );
}
