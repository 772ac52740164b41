import type { ReactElement } from 'react';
import { SEARCH_KINDS, type WebSettings } from '@/features/web/contract';
import { useSettings } from '@/kit/db';
import { invoke } from '@/kit/engine';
import { Field, Input, Select } from '@/kit/field';
import { t } from '@/kit/i18n';
import { Loading } from '@/kit/states';
import { showToast } from '@/kit/toasts';
import { SaveRow } from '@/kit/typed/notices';
import { useTyped } from '@/kit/typed/use-typed';
import { useTask } from '@/kit/use-task';

const SERVICES = {
  searxng: { name: 'SearXNG', url: '' },
  tavily: { name: 'Tavily', url: 'https://api.tavily.com' },
};

function WebForm({ webSearch = null, webReader = '' }: WebSettings): ReactElement {
  const typed = useTyped(
    'settings:web',
    { search: webSearch, key: '', reader: webReader },
    { secret: ['key'] },
  );
  const { search, key, reader } = typed.values;
  const setSearch = (next: typeof search): void => typed.set({ search: next });
  const [busy, start] = useTask();
  async function save(): Promise<void> {
    const input = { search, api_key: key || undefined, reader: reader.trim() };
    if (await typed.save(() => invoke('set_web_services', input))) showToast({ text: t('web.saved') });
  }
  return (
    <form
      className="space-y-5"
      onSubmit={(event) => {
        event.preventDefault();
        start(save);
      }}
    >
      <p className="text-muted">{t('web.intro')}</p>
      <Field label={t('web.search')} hint={search?.kind === 'searxng' ? t('web.searxngHint') : undefined}>
        <Select
          value={search?.kind ?? 'none'}
          options={['none', ...SEARCH_KINDS] as const}
          labelOf={(kind) => (kind === 'none' ? t('web.noSearch') : SERVICES[kind].name)}
          onChange={(kind) => setSearch(kind === 'none' ? null : { kind, url: SERVICES[kind].url })}
        />
      </Field>
      {search && (
        <>
          <Field label={t('web.searchUrl')}>
            <Input
              type="url"
              required
              value={search.url}
              onChange={({ target }) => setSearch({ ...search, url: target.value })}
            />
          </Field>
          <Field label={t('providers.apiKey')} hint={t('providers.apiKeyKept')}>
            <Input type="password" {...typed.bind('key')} />
          </Field>
        </>
      )}
      <Field label={t('web.reader')} hint={t('web.reader.hint')}>
        <Input type="url" placeholder="https://proxy.example/?url={url}" {...typed.bind('reader')} />
      </Field>
      <SaveRow typed={typed} busy={busy} />
    </form>
  );
}

export function WebPage(): ReactElement {
  const settings = useSettings();
  return settings ? <WebForm {...settings} /> : <Loading />;
}
