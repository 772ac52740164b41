import { useLiveQuery } from 'dexie-react-hooks';
import { useState, type ReactElement } from 'react';
import { Link } from 'react-router';
import { embeddingKey } from '@/core/models/settings';
import { DEFAULT_RECALL_TOKENS, type KnowledgeBase, type Recall } from '@/features/knowledge/contract';
import { act, attempt } from '@/kit/attempt';
import { Button, buttonClass } from '@/kit/button';
import { db, useSettings } from '@/kit/db';
import { invoke } from '@/kit/engine';
import { Field, Input, SearchField, Select } from '@/kit/field';
import { t } from '@/kit/i18n';
import { Section } from '@/kit/page';
import { ChangedMeanwhile } from '@/kit/typed/notices';
import { useTyped } from '@/kit/typed/use-typed';
import { useTask } from '@/kit/use-task';
import { EmbeddingPrice } from './embedding-price';
import { FoundList } from './found-list';

const BUDGETS = ['0', '500', '1500', '4000', '10000'];

function EmbeddingForm({ base: { id, embeddingModel } }: { base: KnowledgeBase }): ReactElement {
  // Anthropic's format has no embeddings.
  const providers =
    useLiveQuery(() => db.providers.filter(({ format }) => format !== 'anthropic').toArray()) ?? [];
  const typed = useTyped(`${id}:embedding`, embeddingModel ?? { providerId: '', model: '' });
  const { providerId: chosen, model } = typed.values;
  const providerId = (providers.find((provider) => provider.id === chosen) ?? providers[0])?.id ?? '';
  const prices = useSettings()?.embeddingPrices;
  const price = embeddingModel ? prices?.[embeddingKey(embeddingModel)] : undefined;
  const unchanged = providerId === embeddingModel?.providerId && model.trim() === embeddingModel.model;
  return (
    <Section
      title={t('knowledge.byMeaning')}
      hint={t(providerId ? 'knowledge.byMeaningHint' : 'knowledge.noProvider')}
    >
      <div className="flex flex-wrap items-center gap-2">
        {providerId && (
          <>
            <Select
              aria-label={t('knowledge.provider')}
              value={providerId}
              options={providers.map((provider) => provider.id)}
              labelOf={(one) => providers.find((provider) => provider.id === one)?.name ?? ''}
              onChange={(one) => typed.set({ providerId: one })}
            />
            <Input
              aria-label={t('knowledge.embeddingModel')}
              placeholder="text-embedding-3-small"
              className="max-w-60"
              {...typed.bind('model')}
            />
            <Button
              disabled={!model.trim() || unchanged}
              onClick={() =>
                attempt(() =>
                  typed.save(() =>
                    invoke('update_knowledge_base', { id, embedding_model: { providerId, model } }),
                  ),
                )
              }
            >
              {t('knowledge.useModel')}
            </Button>
          </>
        )}
        {!providerId && (
          <Link to="/settings/providers" className={buttonClass()}>
            {t('settings.providers')}
          </Link>
        )}
        {embeddingModel && (
          <Button onClick={() => act('update_knowledge_base', { id, embedding_model: null })}>
            {t('knowledge.turnOff')}
          </Button>
        )}
      </div>
      <ChangedMeanwhile typed={typed} />
      {embeddingModel && prices && (
        <>
          <EmbeddingPrice model={embeddingModel} stored={price} />
          <p className="text-xs text-muted">{t('knowledge.priceHint')}</p>
        </>
      )}
    </Section>
  );
}

export function Retrieval({ base }: { base: KnowledgeBase }): ReactElement {
  const settings = useSettings();
  const tokens = String(settings ? (settings.knowledgeTokens ?? DEFAULT_RECALL_TOKENS) : 0);
  const asked = useTyped(`${base.id}:query`, { query: '' });
  const { query } = asked.values;
  const [result, setResult] = useState<Recall>();
  const [busy, start] = useTask();
  const search = (): void =>
    start(() => invoke('search_knowledge_base', { id: base.id, query }).then(setResult));
  return (
    <>
      <form
        className="flex items-center gap-2"
        onSubmit={(event) => {
          event.preventDefault();
          search();
        }}
      >
        <SearchField
          label={t('knowledge.query')}
          value={query}
          onChange={(text) => asked.set({ query: text })}
        />
        <Button type="submit" disabled={busy || !query.trim()}>
          {t('common.search')}
        </Button>
      </form>
      {result && <FoundList {...result} baseId={base.id} onMended={search} />}
      {result?.found.length === 0 && <p className="text-muted">{t('common.noMatch')}</p>}
      <EmbeddingForm base={base} />
      <Field label={t('knowledge.budget')} hint={t('knowledge.budgetHint')}>
        <Select
          value={tokens}
          options={[...new Set([...BUDGETS, tokens])]}
          labelOf={(one) => (one === '0' ? t('knowledge.budgetOff') : t('knowledge.tokens', { tokens: one }))}
          onChange={(one) => act('set_knowledge_budget', { tokens: Number(one) })}
        />
      </Field>
    </>
  );
}
