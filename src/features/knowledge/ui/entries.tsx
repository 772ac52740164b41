import { BookOpen, History, Merge, Pencil } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { CATEGORIES, type KnowledgeEntry } from '@/features/knowledge/contract';
import { act } from '@/kit/attempt';
import { Button, IconButton } from '@/kit/button';
import { invoke } from '@/kit/engine';
import { SearchField, Select } from '@/kit/field';
import { t } from '@/kit/i18n';
import { Rows } from '@/kit/page';
import { hasWords, ListPicker, wordsOf, type Choice } from '@/kit/picker';
import { putAway } from '@/kit/typed/store';
import { useReopened, wasCutOff } from '@/kit/typed/use-typed';
import { EntryDialog } from './entry-dialog';
import { EntryForm } from './entry-form';
import { EntryContent, StaleNotice } from './entry-parts';

export type Shelf = Exclude<KnowledgeEntry['status'], 'merged'>;

interface EntryCardProps {
  entry: KnowledgeEntry;
  all: KnowledgeEntry[];
  isStale: boolean;
}

function EntryCard({ entry, all, isStale }: EntryCardProps): ReactElement {
  const { id, title, status } = entry;
  const mergeKey = (into: KnowledgeEntry): string => `${id}:merge:${into.id}`;
  const [editing, setEditing] = useReopened(`${id}:wording`);
  const [open, setOpen] = useState<'pick' | 'timeline'>();
  const [intoId, setIntoId] = useState(() => all.find((other) => wasCutOff(mergeKey(other)))?.id);
  const into = all.find((other) => other.id === intoId);
  const close = (): void => setOpen(undefined);
  const move = (to: Shelf): void => act('review_knowledge', { ids: [id], status: to });
  const targets = (): Choice[] =>
    all
      .filter((other) => other.id !== id && ['draft', 'approved'].includes(other.status))
      .map((other) => ({
        key: other.id,
        icon: BookOpen,
        label: other.title,
        detail: other.body,
        run: () => setIntoId(other.id),
      }));
  return (
    <li aria-label={title} className="space-y-2 p-3">
      <div className="flex flex-wrap items-center gap-1">
        <h3 className="min-w-40 flex-1 font-semibold wrap-anywhere">{title}</h3>
        <div className="flex items-center gap-1">
          <IconButton icon={History} label={t('knowledge.timeline')} onClick={() => setOpen('timeline')} />
          <IconButton icon={Pencil} label={t('common.edit')} onClick={() => setEditing(true)} />
          {status !== 'rejected' && (
            <IconButton icon={Merge} label={t('knowledge.merge')} onClick={() => setOpen('pick')} />
          )}
          {status === 'draft' ? (
            <>
              <Button onClick={() => move('rejected')}>{t('knowledge.reject')}</Button>
              <Button variant="primary" onClick={() => move('approved')}>
                {t('knowledge.approve')}
              </Button>
            </>
          ) : (
            <Button onClick={() => move('draft')}>{t('knowledge.toReview')}</Button>
          )}
        </div>
      </div>
      {isStale && <StaleNotice entry={entry} />}
      <EntryContent entry={entry} />
      {open === 'timeline' && <EntryDialog id={id} onClose={close} />}
      {editing && (
        <EntryForm
          heading={t('common.edit')}
          keep={`${id}:wording`}
          start={entry}
          onSave={(wording) => invoke('edit_knowledge', { id, wording })}
          onClose={() => setEditing(false)}
        />
      )}
      {open === 'pick' && <ListPicker title={t('knowledge.merge')} choices={targets()} onClose={close} />}
      {into && (
        <EntryForm
          heading={t('knowledge.mergedEntry')}
          keep={mergeKey(into)}
          start={{
            ...into,
            body: `${into.body}\n\n${entry.body}`,
            tags: [...new Set([...into.tags, ...entry.tags])],
          }}
          onSave={(wording) => invoke('merge_knowledge', { id, into: into.id, wording })}
          onClose={() => {
            putAway(mergeKey(into));
            setIntoId(undefined);
          }}
        />
      )}
    </li>
  );
}

interface EntriesProps {
  shelf: Shelf;
  all: KnowledgeEntry[];
  /** The ids of those that are out of date. They come first. */
  stale: Set<string>;
}

export function Entries({ shelf, all, stale }: EntriesProps): ReactElement {
  const [filter, setFilter] = useState('');
  const [category, setCategory] = useState<(typeof CATEGORIES)[number] | ''>('');
  const shelved = all
    .filter(({ status }) => status === shelf)
    .sort((a, b) => Number(stale.has(b.id)) - Number(stale.has(a.id)));
  const shown = shelved.filter(
    (entry) =>
      (!category || entry.category === category) &&
      hasWords([entry.title, entry.body, ...entry.tags].join('\n'), wordsOf(filter)),
  );
  if (shelved.length === 0) return <p className="text-muted">{t(`knowledge.none.${shelf}`)}</p>;
  return (
    <>
      <div className="flex flex-wrap items-center gap-2">
        <SearchField
          label={t('knowledge.filter')}
          className="flex-1 basis-40"
          value={filter}
          onChange={setFilter}
        />
        <Select
          aria-label={t('knowledge.category')}
          value={category}
          options={['', ...CATEGORIES]}
          labelOf={(one) => t(one ? `category.${one}` : 'knowledge.anyCategory')}
          onChange={setCategory}
        />
        {shelf === 'draft' && shown.length > 1 && (
          <Button
            onClick={() => act('review_knowledge', { ids: shown.map(({ id }) => id), status: 'approved' })}
          >
            {t('knowledge.approveAll', { count: shown.length })}
          </Button>
        )}
      </div>
      <Rows items={shown} empty={t('common.noMatch')}>
        {(entry) => <EntryCard key={entry.id} entry={entry} all={all} isStale={stale.has(entry.id)} />}
      </Rows>
    </>
  );
}
