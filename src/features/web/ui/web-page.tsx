import { useState, type ReactElement } from 'react';
import { SEARCH_KINDS, type WebSettings } from '@/features/web/contract';
import { Button } from '@/kit/button';
import { useSettings } from '@/kit/db';
import { invoke } from '@/kit/engine';
import { Field, Input, Select } from '@/kit/field';
import { t } from '@/kit/i18n';
import { Loading } from '@/kit/states';
import { showToast } from '@/kit/toasts';
import { useTask } from '@/kit/use-task';

const SERVICES = {
  searxng: { name: 'SearXNG', url: '' },
  tavily: { name: 'Tavily', url: 'https://api.tavily.com' },
};

function WebForm({ webSearch = null, webReader = '' }: WebSettings): ReactElement {
  const [search, setSearch] = useState(webSearch);
  const [key, setKey] = useState('');
  const [reader, setReader] = useState(webReader);
  const [busy, start] = useTask();
  async function save(): Promise<void> {
    await invoke('set_web_services', { search, api_key: key || undefined, reader: reader.trim() });
    setKey('');
    showToast({ text: t('web.saved') });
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
            <Input type="password" value={key} onChange={({ target }) => setKey(target.value)} />
          </Field>
        </>
      )}
      <Field label={t('web.reader')} hint={t('web.reader.hint')}>
        <Input
          type="url"
          placeholder="https://proxy.example/?url={url}"
          value={reader}
          onChange={({ target }) => setReader(target.value)}
        />
      </Field>
      <Button type="submit" variant="primary" disabled={busy}>
        {t('common.save')}
      </Button>
    </form>
  );
}

export function WebPage(): ReactElement {
  const settings = useSettings();
  return settings ? <WebForm {...settings} /> : <Loading />;
}
