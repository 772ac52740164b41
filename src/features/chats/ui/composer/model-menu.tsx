import { useLiveQuery } from 'dexie-react-hooks';
import { Cpu, Plus, Search } from 'lucide-react';
import { useEffect, useState, type ReactElement } from 'react';
import { useNavigate } from 'react-router';
import type { Effort, ModelRef, Provider } from '@/core/models/records';
import { act, attempt } from '@/kit/attempt';
import { Button } from '@/kit/button';
import { db } from '@/kit/db';
import { t } from '@/kit/i18n';
import { Menu, MenuItem, MenuSeparator, type OpenState } from '@/kit/menu';
import { providerName } from '@/kit/models/provider-name';

interface ModelMenuProps extends OpenState {
  chatId: string;
  model: ModelRef | null;
  effort: Effort | null;
  onSearch: () => void;
}

/** The levels that the model takes, and the one that it is sent. What knows them loads once it is given a provider. */
function useEfforts(
  provider: Provider | undefined,
  model: string | undefined,
  chosen: Effort | null,
): { offered: Effort[]; sent: Effort | null } {
  const [rules, setRules] = useState<typeof import('@/core/models/efforts')>();
  const isWanted = Boolean(provider);
  useEffect(() => {
    if (isWanted) void attempt(async () => setRules(await import('@/core/models/efforts')));
  }, [isWanted]);
  const offered = rules && provider && model ? rules.effortsOf(provider, model) : [];
  return { offered, sent: rules?.nearestEffort(chosen, offered) ?? null };
}

export function ModelMenu({ chatId, model, effort, onSearch, ...state }: ModelMenuProps): ReactElement {
  const navigate = useNavigate();
  const providers = useLiveQuery(() => db.providers.toArray());
  const own = providers?.find(({ id }) => id === model?.providerId);
  // A chat still names its model after the provider was removed, but nothing can be sent to it.
  const name = providers && !own ? undefined : model?.model;
  const { offered, sent } = useEfforts(effort || state.open ? own : undefined, model?.model, effort);
  const trigger = (
    <Button variant="ghost" icon={Cpu} className="min-w-0">
      <span className="truncate">{name ?? t('composer.noModel')}</span>
      {sent && <span className="text-xs font-normal">{t(`effort.${sent}`)}</span>}
    </Button>
  );
  return (
    <Menu trigger={trigger} side="top" {...state}>
      {providers?.flatMap((provider) =>
        provider.models.map(({ id }) => (
          <MenuItem
            key={`${provider.id}:${id}`}
            label={id}
            hint={providerName(provider)}
            checked={provider.id === model?.providerId && id === model.model}
            onClick={() =>
              act('update_chat', { chat_id: chatId, model: { providerId: provider.id, model: id } })
            }
          />
        )),
      )}
      <MenuSeparator />
      {model && (
        <>
          <MenuItem icon={Search} label={t('picker.open')} onClick={onSearch} />
          <MenuSeparator />
          <div role="group" aria-label={t('effort.title')}>
            <p className="px-2 py-1 text-xs text-muted">{t('effort.title')}</p>
            {[null, ...offered].map((option) => (
              <MenuItem
                key={option}
                label={t(`effort.${option ?? 'default'}`)}
                checked={option === sent}
                onClick={() => act('update_chat', { chat_id: chatId, effort: option })}
              />
            ))}
          </div>
          <MenuSeparator />
        </>
      )}
      <MenuItem icon={Plus} label={t('providers.add')} onClick={() => navigate('/settings/providers/new')} />
    </Menu>
  );
}
