import { proxy, wrap, type Remote } from 'comlink';
import { Search } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useNavigate } from 'react-router';
import { workerError } from '@/base/app-parts';
import type { ContentSearch, Hit, SearchQuery } from '@/features/search/contract';
import { attempt } from '@/kit/attempt';
import { Select } from '@/kit/field';
import { t } from '@/kit/i18n';
import type { ChoiceGroup } from '@/kit/picker';
import { listOf } from '@/kit/slots';
import { Spinner } from '@/kit/states';
import { openHit } from './open-hit';

const HITS_A_KIND = 40;
const DAYS = { any: Infinity, day: 1, week: 7, month: 31 };

/** It stays for the life of the tab, with the text that it has read. */
let shared: { search: Remote<ContentSearch>; failed: Promise<never> } | undefined;

/** A worker that did not load answers nothing, so its error ends the search. */
function search(query: SearchQuery, onHits: (hits: Hit[]) => void): Promise<unknown> {
  if (!shared) {
    const worker = new Worker(new URL('../../../../workers/content-search.ts', import.meta.url), {
      type: 'module',
    });
    const failed = new Promise<never>(
      (_, reject) => (worker.onerror = (event) => reject(workerError(event.message))),
    );
    shared = { search: wrap<ContentSearch>(worker), failed };
  }
  return Promise.race([shared.search(query, proxy(onHits)), shared.failed]);
}

interface Asked {
  text: string;
  /** A kind, or `all`. */
  kind: string;
  age: keyof typeof DAYS;
}

const NOTHING: Asked = { text: '', kind: 'all', age: 'any' };

function queryOf({ text, kind, age }: Asked): SearchQuery {
  const since = Date.now() - DAYS[age] * 86_400_000;
  return { text, kind: kind === 'all' ? undefined : kind, since, limit: HITS_A_KIND };
}

interface ShownSearch {
  onText: (text: string) => void;
  groups: ChoiceGroup[];
  filters: ReactElement;
  /** Whether the user has narrowed it, and so wants nothing else. */
  narrowed: boolean;
}

/** Hits in the text of everything, which arrive while the search goes on. */
export function useContentSearch(): ShownSearch {
  const navigate = useNavigate();
  const [{ asked, hits, done }, setSearch] = useState({ asked: NOTHING, hits: [] as Hit[], done: true });
  const { kind, age } = asked;
  const kinds = new Map(listOf('search.kinds').map((one) => [one.kind, one]));

  /** Called by the event and not by an effect, so that the worker searches while the page draws. */
  function ask(change: Partial<Asked>): void {
    const next = { ...asked, ...change };
    const show = (more: Hit[], ended = false): void =>
      setSearch((now) => (now.asked === next ? { ...now, hits: [...now.hits, ...more], done: ended } : now));
    setSearch({ asked: next, hits: [], done: !next.text });
    if (next.text) void attempt(() => search(queryOf(next), show).finally(() => show([], true)));
  }

  const groups = [...Map.groupBy(hits, (hit) => hit.kind)].map(([name, found]) => {
    const { label = 'search.kind.all', icon = Search } = kinds.get(name) ?? {};
    const choices = found.map((hit) => {
      const title = hit.title || t(label);
      const run = (): Promise<void> => openHit({ ...hit, title }, asked.text, navigate);
      return { key: `hit:${hit.table}:${hit.id}`, icon, label: title, snippet: hit.snippet, run };
    });
    return { heading: t('search.inContent', { kind: t(label) }), choices };
  });
  const filters = (
    <div className="mt-2 flex items-center gap-2 text-xs *:h-7">
      <Select
        aria-label={t('search.kind')}
        value={kind}
        options={['all', ...kinds.keys()]}
        labelOf={(option) => t(kinds.get(option)?.label ?? 'search.kind.all')}
        onChange={(chosen) => ask({ kind: chosen })}
      />
      <Select
        aria-label={t('search.age')}
        value={age}
        options={['any', 'day', 'week', 'month']}
        labelOf={(option) => t(`search.age.${option}`)}
        onChange={(chosen) => ask({ age: chosen })}
      />
      {!done && (
        <span role="status" className="flex items-center gap-1.5 text-muted">
          <Spinner />
          {t('search.searching')}
        </span>
      )}
    </div>
  );
  return {
    onText: (text) => ask({ text: text.trim() }),
    groups,
    filters,
    narrowed: kind !== 'all' || age !== 'any',
  };
}
