import { useLiveQuery } from 'dexie-react-hooks';
import { Lightbulb, SearchX } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { Link, useParams } from 'react-router';
import { VList } from 'virtua';
import { db } from '@/kit/db';
import { AddLine } from '@/kit/editable';
import { invoke } from '@/kit/engine';
import { SearchField, Select } from '@/kit/field';
import { t } from '@/kit/i18n';
import { ScreenHeader } from '@/kit/layout';
import { MAIN, TOOLBAR } from '@/kit/page';
import { hasWords, wordsOf } from '@/kit/picker';
import { PlainText } from '@/kit/plain-text';
import { EmptyState, Loading } from '@/kit/states';
import { isLive } from '@/store/live';
import { parseCapture } from './capture';
import { IdeaMarks } from './idea-marks';
import { IdeaPage } from './idea-page';

function AllIdeas(): ReactElement {
  const [query, setQuery] = useState('');
  const [chosenTag, setTag] = useState('');
  const all = useLiveQuery(async () => (await db.ideas.toArray()).filter(isLive).reverse());
  const tags = [...new Set(all?.flatMap((idea) => idea.tags))].sort();
  const tag = tags.includes(chosenTag) ? chosenTag : '';
  const words = wordsOf(query);
  const ideas = all?.filter(
    (idea) =>
      (!tag || idea.tags.includes(tag)) &&
      hasWords(`${idea.title} ${idea.description} #${idea.tags.join(' #')}`, words),
  );

  async function capture(line: string): Promise<void> {
    await invoke('create_idea', parseCapture(line));
    setQuery('');
    setTag('');
  }

  return (
    <main className={MAIN}>
      <ScreenHeader title={t('nav.ideas')} />
      <div className={TOOLBAR}>
        <div className="flex-2 basis-64">
          <AddLine
            autoFocus
            keep="new-idea"
            label={t('ideas.capture')}
            placeholder={t('ideas.captureHint')}
            onAdd={capture}
          />
        </div>
        <SearchField
          label={t('ideas.search')}
          className="flex-1 basis-36"
          value={query}
          onChange={setQuery}
        />
        <Select
          aria-label={t('ideas.tags')}
          value={tag}
          options={['', ...tags]}
          labelOf={(option) => (option ? `#${option}` : t('ideas.anyTag'))}
          onChange={setTag}
        />
      </div>
      {!ideas ? (
        <Loading />
      ) : all?.length === 0 ? (
        <EmptyState icon={Lightbulb} title={t('ideas.none')} text={t('ideas.noneHint')} />
      ) : ideas.length === 0 ? (
        <EmptyState icon={SearchX} title={t('common.noMatch')} />
      ) : (
        <VList data={ideas} className="min-h-0 flex-1">
          {(idea) => (
            <Link
              key={idea.id}
              to={`/ideas/${idea.id}`}
              className="flex h-10 items-center gap-2 border-b px-3 hover:bg-sunken md:pl-5"
            >
              <Lightbulb className="text-muted" />
              <span className="truncate font-medium">{idea.title}</span>
              <span className="flex-1 truncate text-muted max-sm:invisible">
                <PlainText markdown={idea.description} />
              </span>
              <IdeaMarks idea={idea} />
            </Link>
          )}
        </VList>
      )}
    </main>
  );
}

export function IdeasScreen(): ReactElement {
  const { id } = useParams();
  return id ? <IdeaPage key={id} id={id} /> : <AllIdeas />;
}
