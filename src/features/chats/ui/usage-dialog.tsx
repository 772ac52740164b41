import { useLiveQuery } from 'dexie-react-hooks';
import { ArrowLeft, Download } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import type { SentRequest } from '@/core/models/records';
import { readSentBody } from '@/core/models/sent-requests';
import { totalsShownIn, totalsOf } from '@/core/models/spending';
import { Button, IconButton } from '@/kit/button';
import { CopyButton } from '@/kit/copy-button';
import { db } from '@/kit/db';
import { Dialog } from '@/kit/dialog';
import { download } from '@/kit/download';
import { Fold } from '@/kit/fold';
import { formatTime, t } from '@/kit/i18n';
import { usageLine } from '@/kit/models/figures';
import { PlainOutput } from '@/kit/plain-output';
import { Loading } from '@/kit/states';

const PAGE = 30;

/** For the eye only. Copy and Download give the exact body. */
function pretty(value: unknown): string {
  return JSON.stringify(value, null, 2).replace(/("|;base64,)([\w+/]{60})[\w+/]{2000,}=*"/g, '$1$2…"');
}

function RequestView({ request, onBack }: { request: SentRequest; onBack: () => void }): ReactElement {
  const body = useLiveQuery(() => readSentBody(db, request.id), [request.id]);
  if (body === undefined) return <Loading />;
  const { messages, input, tools, system, instructions, ...options } = JSON.parse(body) as Record<
    string,
    unknown
  >;
  const history = (messages ?? input) as {
    role?: string;
    type?: string;
    content?: unknown;
    output?: unknown;
  }[];
  const parts: [label: string, value: unknown][] = [
    [t('usage.options'), options],
    [t('usage.tools'), tools],
    [t('usage.system'), system ?? instructions],
    ...history.map((item, index): [string, unknown] => [
      `${index + 1}. ${item.role ?? item.type} ${JSON.stringify(item.content || item.output || item).slice(0, 200)}`,
      item,
    ]),
  ];
  return (
    <>
      <div className="flex items-center gap-1">
        <IconButton icon={ArrowLeft} label={t('usage.back')} onClick={onBack} />
        <code className="flex-1 truncate text-xs">{`POST ${request.url}`}</code>
        <CopyButton text={body} label={t('usage.copyBody')} />
        <IconButton
          icon={Download}
          label={t('usage.downloadBody')}
          onClick={() => download(new File([body], 'request.json', { type: 'application/json' }))}
        />
      </div>
      <div>
        {parts.map(
          ([label, value]) =>
            value !== undefined && (
              <Fold key={label} summary={<span className="truncate">{label}</span>}>
                <PlainOutput text={typeof value === 'string' ? value : pretty(value)} />
              </Fold>
            ),
        )}
      </div>
    </>
  );
}

/** What a chat has cost, and every request that it made. */
export function UsageDialog({
  chatId,
  context,
  onClose,
}: {
  chatId: string;
  context: string;
  onClose: () => void;
}): ReactElement {
  const [count, setCount] = useState(PAGE);
  const [shown, setShown] = useState<SentRequest | null>(null);
  const view = useLiveQuery(async () => {
    const requests = await db.requests
      .where({ chatId })
      .reverse()
      .limit(count + 1)
      .toArray();
    const totals = await totalsShownIn(db, chatId);
    return { requests, totals, usage: await db.usage.bulkGet(requests.map(({ id }) => id)) };
  }, [chatId, count]);
  return (
    <Dialog wide title={t(shown ? 'usage.sent' : 'usage.title')} onClose={onClose}>
      {shown ? (
        <RequestView request={shown} onBack={() => setShown(null)} />
      ) : !view ? (
        <Loading />
      ) : (
        <>
          <div className="rounded-lg border bg-sunken px-3 py-2">
            <p className="font-medium">{usageLine(view.totals)}</p>
            <p className="text-muted first-letter:uppercase">{context}</p>
            {view.totals.unpriced > 0 && <p className="text-muted">{t('usage.unpriced')}</p>}
          </div>
          <p className="text-muted">
            {t(view.requests.length > 0 ? 'usage.requestsHint' : 'usage.noRequests')}
          </p>
          <ol aria-label={t('usage.requests')} className="divide-y rounded-lg border empty:hidden">
            {view.requests.slice(0, count).map((request, index) => {
              const usage = view.usage[index];
              return (
                <li key={request.id}>
                  <button
                    type="button"
                    className="flex w-full flex-wrap items-baseline gap-x-3 px-3 py-2 text-left hover:bg-hover"
                    onClick={() => setShown(request)}
                  >
                    <span className="font-medium">{t(`purpose.${request.purpose}`)}</span>
                    <span className="min-w-0 flex-1 truncate text-xs text-muted">{`${request.model} · ${formatTime(request.at)}`}</span>
                    <span className="text-xs tabular-nums">
                      {usage ? usageLine(totalsOf([usage])) : t('usage.unanswered')}
                    </span>
                  </button>
                </li>
              );
            })}
          </ol>
          {view.requests.length > count && (
            <Button onClick={() => setCount(count + PAGE)}>{t('usage.older')}</Button>
          )}
        </>
      )}
    </Dialog>
  );
}
