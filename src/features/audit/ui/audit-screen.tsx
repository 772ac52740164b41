import { useLiveQuery } from 'dexie-react-hooks';
import { Download, ScrollText } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import type { AuditRow, Caller, Risk } from '@/core/operations/audit-records';
import { attempt } from '@/kit/attempt';
import { Button } from '@/kit/button';
import { db } from '@/kit/db';
import { download } from '@/kit/download';
import { Checkbox, SearchField, Select } from '@/kit/field';
import { t } from '@/kit/i18n';
import { ScreenHeader } from '@/kit/layout';
import { MAIN, TOOLBAR } from '@/kit/page';
import { hasWords, wordsOf } from '@/kit/picker';
import { listOf } from '@/kit/slots';
import { EmptyState, Loading } from '@/kit/states';
import { auditCsv } from './audit-csv';
import { COLUMNS, OUTCOMES, Row } from './audit-row';

const PAGE_SIZE = 100;

const RISKS: Risk[] = ['read', 'edit', 'sandbox', 'record', 'destructive', 'external'];

/** An empty value lets everything through. */
interface Filter {
  query: string;
  caller: Caller['kind'] | '';
  risk: Risk | '';
  outcome: AuditRow['outcome'] | '';
  lookups: boolean;
}

function readAudit({ query, caller, risk, outcome, lookups }: Filter, limit: number): Promise<AuditRow[]> {
  const words = wordsOf(query);
  return db.audit
    .orderBy('startedAt')
    .reverse()
    .filter(
      (row) =>
        (lookups || !row.lookup) &&
        (!caller || row.caller.kind === caller) &&
        (!risk || row.risk === risk) &&
        (!outcome || row.outcome === outcome) &&
        hasWords(`${row.operation} ${row.input} ${row.subject ?? ''} ${row.failure?.message ?? ''}`, words),
    )
    .limit(limit)
    .toArray();
}

export function AuditScreen(): ReactElement {
  const [filter, setFilter] = useState<Filter>({
    query: '',
    caller: '',
    risk: '',
    outcome: '',
    lookups: false,
  });
  const [limit, setLimit] = useState(PAGE_SIZE);
  const rows = useLiveQuery(() => readAudit(filter, limit + 1), [filter, limit]);
  function narrow(changes: Partial<Filter>): void {
    setFilter({ ...filter, ...changes });
    setLimit(PAGE_SIZE);
  }
  async function exportCsv(): Promise<void> {
    download(
      new File([auditCsv(await readAudit(filter, Infinity))], 'deskhand-audit.csv', { type: 'text/csv' }),
    );
  }
  return (
    <main className={MAIN}>
      <ScreenHeader title={t('nav.audit')}>
        <Button icon={Download} disabled={!rows?.length} onClick={() => attempt(exportCsv)}>
          {t('audit.export')}
        </Button>
      </ScreenHeader>
      <div className={TOOLBAR}>
        <SearchField
          label={t('audit.search')}
          className="flex-1 basis-48"
          value={filter.query}
          onChange={(text) => narrow({ query: text })}
        />
        <Select<Filter['caller']>
          aria-label={t('audit.caller')}
          value={filter.caller}
          options={['', 'user', 'agent', ...listOf('audit.callers').map(({ kind }) => kind), 'mcp']}
          labelOf={(kind) => t(kind ? `caller.${kind}` : 'audit.anyCaller')}
          onChange={(caller) => narrow({ caller })}
        />
        <Select<Filter['risk']>
          aria-label={t('audit.risk')}
          value={filter.risk}
          options={['', ...RISKS]}
          labelOf={(risk) => t(risk ? `riskName.${risk}` : 'audit.anyRisk')}
          onChange={(risk) => narrow({ risk })}
        />
        <Select<Filter['outcome']>
          aria-label={t('audit.outcome')}
          value={filter.outcome}
          options={['', ...(Object.keys(OUTCOMES) as AuditRow['outcome'][])]}
          labelOf={(outcome) => t(outcome ? `outcome.${outcome}` : 'audit.anyOutcome')}
          onChange={(outcome) => narrow({ outcome })}
        />
        <Checkbox
          label={t('audit.lookups')}
          checked={filter.lookups}
          onChange={({ target }) => narrow({ lookups: target.checked })}
        />
      </div>
      {!rows && <Loading />}
      {rows?.length === 0 && (
        <EmptyState
          icon={ScrollText}
          title={t(Object.values(filter).some(Boolean) ? 'common.noMatch' : 'audit.none')}
          text={t('audit.noneHint')}
        />
      )}
      {rows && rows.length > 0 && (
        <div tabIndex={0} className="min-h-0 flex-1 overflow-auto">
          <table className="w-full text-left [&_:is(td,th)]:px-3 [&_:is(td,th)]:py-1.5">
            <thead className="sticky top-0 bg-sunken text-xs whitespace-nowrap text-muted">
              <tr>
                {COLUMNS.map((column) => (
                  <th key={column} className="font-medium">
                    {t(`audit.${column}`)}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {rows.slice(0, limit).map((row) => (
                <Row key={row.id} row={row} />
              ))}
            </tbody>
          </table>
          {rows.length > limit && (
            <Button variant="ghost" className="my-2 w-full" onClick={() => setLimit(limit + PAGE_SIZE * 2)}>
              {t('audit.older')}
            </Button>
          )}
        </div>
      )}
    </main>
  );
}
