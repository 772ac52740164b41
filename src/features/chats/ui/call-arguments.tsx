import { clsx } from 'clsx';
import { useLiveQuery } from 'dexie-react-hooks';
import type { ReactElement } from 'react';
import type { Call } from '@/core/chat/records';
import { requestOf } from '@/core/operations/call-request';
import { summaryOf, topicOf } from '@/kit/calls/call-look';
import { namedRecords, type NamedRecord } from '@/kit/calls/named-records';
import { db } from '@/kit/db';
import { t } from '@/kit/i18n';

function Argument({
  name,
  value,
  records,
}: {
  name: string;
  value: unknown;
  records: NamedRecord[];
}): ReactElement {
  const values = [value].flat();
  const [first] = records;
  const text = values.every((one) => typeof one === 'string')
    ? values.map((one) => records.find(({ id }) => id === one)?.name ?? one).join('\n')
    : JSON.stringify(value, null, 2);
  return (
    <>
      <dt className="text-muted">{first && name === 'id' ? t(first.kind) : name}</dt>
      <dd
        title={records.map(({ id }) => id).join('\n')}
        className={clsx('min-w-0 leading-5 whitespace-pre-wrap wrap-anywhere', !first && 'font-mono text-xs')}
      >
        {text}
      </dd>
    </>
  );
}

/** Every argument in full, since an approval covers exactly these. A record is shown by its name. */
export function Arguments({ input }: { input: object }): ReactElement {
  const records = useLiveQuery(() => namedRecords(db, input), [JSON.stringify(input)], []);
  return (
    <dl className="grid grid-cols-[auto_1fr] gap-x-4 gap-y-1">
      {Object.entries(input).map(([name, value]: [string, unknown]) => (
        <Argument
          key={name}
          name={name}
          value={value}
          records={records.filter(({ argument }) => argument === name)}
        />
      ))}
    </dl>
  );
}

/** The line for calls of one tool. Where only an id says what they are about, it has that record's name. */
export function CallLine({ name, calls }: { name: string; calls: Call[] }): ReactElement {
  const ids = calls.some(topicOf) ? [] : calls.flatMap((call) => requestOf(call).input?.id ?? []);
  const records = useLiveQuery(
    () => namedRecords(db, { id: [...new Set(ids)].slice(0, 10) }),
    [JSON.stringify(ids)],
    [],
  );
  const tool = summaryOf(name, calls);
  const names = records.map((record) => record.name).join(', ');
  return <span className="truncate">{names ? t('tool.about', { tool, names }) : tool}</span>;
}
