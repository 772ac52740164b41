import { useLiveQuery } from 'dexie-react-hooks';
import type { ReactElement } from 'react';
import { Link } from 'react-router';
import type { KnowledgeEvent } from '@/features/knowledge/contract';
import { staleAmong } from '@/features/knowledge/staleness';
import { db } from '@/kit/db';
import { Dialog } from '@/kit/dialog';
import { formatTime, t } from '@/kit/i18n';
import { Rows, Section } from '@/kit/page';
import { Loading } from '@/kit/states';
import { EntryContent, StaleNotice } from './entry-parts';

function EventLine({ kind, at, name = '', chatId }: KnowledgeEvent): ReactElement {
  const chat = useLiveQuery(() => db.chats.get(chatId ?? ''), [chatId]);
  const text = t(`timeline.${kind}`, { name: name || chat?.title || t('timeline.goneChat') });
  return (
    <li className="flex gap-3 px-3 py-1.5">
      <span className="min-w-0 flex-1 truncate">
        {chat ? (
          <Link to={`/chat/${chat.parentId ?? chat.id}`} className="text-accent hover:underline">
            {text}
          </Link>
        ) : (
          text
        )}
      </span>
      <time className="text-muted">{formatTime(at)}</time>
    </li>
  );
}

/** An entry with its timeline. One that was merged shows as the entry that it went into. */
export function EntryDialog({ id, onClose }: { id: string; onClose: () => void }): ReactElement {
  const entry = useLiveQuery(async () => (await db.knowledge.get(id)) ?? null, [id]);
  const events = useLiveQuery(() => db.knowledgeEvents.where({ entryId: id }).reverse().sortBy('at'), [id]);
  const isStale = useLiveQuery(
    async () => entry && entry.status !== 'rejected' && (await staleAmong(db, [entry])).size > 0,
    [entry],
  );
  if (entry?.mergedInto) return <EntryDialog id={entry.mergedInto} onClose={onClose} />;
  return (
    <Dialog wide title={entry?.title ?? t('knowledge.entry')} onClose={onClose}>
      {entry === undefined && <Loading />}
      {entry === null && <p className="text-muted">{t('knowledge.entryGone')}</p>}
      {entry && (
        <>
          {isStale && <StaleNotice entry={entry} />}
          <EntryContent entry={entry} />
          <Section title={t('knowledge.timeline')}>
            <Rows items={events ?? []}>{(event) => <EventLine key={event.id} {...event} />}</Rows>
          </Section>
        </>
      )}
    </Dialog>
  );
}
