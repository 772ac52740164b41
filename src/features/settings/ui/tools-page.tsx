import { createElement, useEffect, useState, type ReactElement } from 'react';
import { useErrorBoundary } from 'react-error-boundary';
import { POLICIES } from '@/core/operations/settings';
import type { ToolSummary } from '@/features/settings/contract';
import { act } from '@/kit/attempt';
import { iconOf, toolTitle } from '@/kit/calls/call-look';
import { useSettings } from '@/kit/db';
import { invoke } from '@/kit/engine';
import { SearchField, Select } from '@/kit/field';
import { t } from '@/kit/i18n';
import { inUserLanguage } from '@/kit/operation-words';
import { hasWords, wordsOf } from '@/kit/picker';
import { Loading } from '@/kit/states';

export function ToolsPage(): ReactElement {
  const settings = useSettings();
  const [tools, setTools] = useState<ToolSummary[]>();
  const [query, setQuery] = useState('');
  const { showBoundary } = useErrorBoundary();
  useEffect(() => void invoke('list_tools', {}).then(setTools, showBoundary), [showBoundary]);
  if (!settings || !tools) return <Loading />;
  const shown = tools
    .map(inUserLanguage)
    .filter(({ name, risk, description }) =>
      hasWords(`${name} ${toolTitle(name)} ${t(`risk.${risk}`)} ${description}`, wordsOf(query)),
    );
  return (
    <>
      <p className="text-muted">{t('policy.intro')}</p>
      <SearchField label={t('common.search')} value={query} onChange={setQuery} />
      {shown.length === 0 && <p className="text-muted">{t('common.noMatch')}</p>}
      <ul className="divide-y rounded-lg border empty:hidden">
        {shown.map(({ name, risk, description, defaultPolicy }) => (
          <li key={name} className="flex items-center gap-3 px-3 py-2">
            {createElement(iconOf(name), { className: 'text-muted' })}
            <div className="min-w-0 flex-1">
              <p className="font-medium">{toolTitle(name)}</p>
              <p className="line-clamp-2 text-muted wrap-anywhere">{description}</p>
              <p className="text-xs text-muted">
                <code>{name}</code> · {t(`risk.${risk}`)}
              </p>
            </div>
            <Select
              aria-label={name}
              value={settings.policies[name] ?? defaultPolicy}
              options={POLICIES}
              labelOf={(policy) => t(`policy.${policy}`)}
              onChange={(policy) => act('set_policy', { name, policy })}
            />
          </li>
        ))}
      </ul>
    </>
  );
}
