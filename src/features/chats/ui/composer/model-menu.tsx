import { useLiveQuery } from 'dexie-react-hooks';
import { Cpu, Plus, Search } from 'lucide-react';
import type { ReactElement } from 'react';
import { useNavigate } from 'react-router';
import { EFFORTS, type Effort, type ModelRef } from '@/core/models/records';
import { act } from '@/kit/attempt';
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

export function ModelMenu({ chatId, model, effort, onSearch, ...state }: ModelMenuProps): ReactElement {
  const navigate = useNavigate();
  const providers = useLiveQuery(() => db.providers.toArray());
  const trigger = (
    <Button variant="ghost" icon={Cpu} className="min-w-0">
      <span className="truncate">{model?.model ?? t('composer.noModel')}</span>
      {effort && <span className="text-xs font-normal">{t(`effort.${effort}`)}</span>}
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
            {[null, ...EFFORTS].map((option) => (
              <MenuItem
                key={option}
                label={t(`effort.${option ?? 'default'}`)}
                checked={option === effort}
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
