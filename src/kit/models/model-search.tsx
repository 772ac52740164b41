import { Check } from 'lucide-react';
import { useEffect, useId, useState, type KeyboardEvent, type ReactElement } from 'react';
import { factsOf } from '@/core/models/facts';
import type { ModelInfo } from '@/core/models/records';
import { Input } from '@/kit/field';
import { t } from '@/kit/i18n';
import { factsLine } from './figures';
import { providerName } from './provider-name';

const MAX_SHOWN = 100;

export interface ModelChoice {
  info: ModelInfo;
  provider?: { id: string; name: string };
  chosen: boolean;
}

interface ModelSearchProps {
  choices: ModelChoice[];
  initialQuery?: string;
  onPick: (choice: ModelChoice) => void;
}

export function ModelSearch({ choices, initialQuery = '', onPick }: ModelSearchProps): ReactElement {
  const listId = useId();
  const [query, setQuery] = useState(initialQuery);
  const [cursor, setCursor] = useState(0);
  const words = query.toLowerCase().split(/\s+/);
  const matches = choices.filter(({ info, provider }) =>
    words.every((word) => `${info.id} ${providerName(provider)}`.toLowerCase().includes(word)),
  );
  const shown = matches.slice(0, MAX_SHOWN);
  const active = shown[cursor];
  useEffect(() => {
    document.getElementById(`${listId}-${cursor}`)?.scrollIntoView({ block: 'nearest' });
  }, [listId, cursor]);

  function onKeyDown(event: KeyboardEvent): void {
    if (event.nativeEvent.isComposing) return;
    const move = { ArrowDown: 1, ArrowUp: shown.length - 1 }[event.key];
    if (move !== undefined && active) setCursor((cursor + move) % shown.length);
    else if (event.key !== 'Enter') return;
    else if (active) onPick(active);
    event.preventDefault();
  }

  return (
    <div className="w-full space-y-2">
      <Input
        autoFocus
        role="combobox"
        aria-label={t('picker.search')}
        aria-expanded
        aria-controls={listId}
        aria-activedescendant={active && `${listId}-${cursor}`}
        placeholder={t('picker.search')}
        value={query}
        onChange={({ target }) => {
          setQuery(target.value);
          setCursor(0);
        }}
        onKeyDown={onKeyDown}
      />
      <ul id={listId} role="listbox" aria-label={t('picker.matches')} className="max-h-72 overflow-y-auto">
        {shown.map((choice, index) => (
          <li
            key={`${choice.provider?.id}:${choice.info.id}`}
            id={`${listId}-${index}`}
            role="option"
            aria-selected={index === cursor}
            className="flex cursor-pointer items-center gap-2 rounded-md px-2 py-1.5 hover:bg-hover aria-selected:bg-hover"
            onClick={() => onPick(choice)}
          >
            <span className="min-w-0 flex-1">
              <span className="block truncate">{choice.info.id}</span>
              <span className="block text-xs text-muted">{factsLine(factsOf(choice.info))}</span>
            </span>
            <span className="text-xs text-muted">{providerName(choice.provider)}</span>
            <Check className={choice.chosen ? 'text-accent' : 'invisible'} />
          </li>
        ))}
      </ul>
      {matches.length === 0 && <p className="px-2 text-muted">{t('picker.none')}</p>}
      {matches.length > MAX_SHOWN && (
        <p className="px-2 text-xs text-muted">{t('picker.more', { count: matches.length - MAX_SHOWN })}</p>
      )}
    </div>
  );
}
