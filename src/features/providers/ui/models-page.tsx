import { useLiveQuery } from 'dexie-react-hooks';
import { ArrowUp, Plus, X } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { DeskhandError } from '@/base/errors';
import { sameModel } from '@/core/models/facts';
import type { ModelRef } from '@/core/models/records';
import { ROLES, type Role } from '@/core/models/settings';
import { spentOnDay } from '@/core/models/spending';
import { act, attempt } from '@/kit/attempt';
import { Button, IconButton } from '@/kit/button';
import { db, useSettings } from '@/kit/db';
import { invoke } from '@/kit/engine';
import { Checkbox } from '@/kit/field';
import { t } from '@/kit/i18n';
import { formatDollars } from '@/kit/models/figures';
import { ModelPicker } from '@/kit/models/model-picker';
import { providerName } from '@/kit/models/provider-name';
import { NumberSetting } from '@/kit/number-setting';
import { Section } from '@/kit/page';
import { Loading } from '@/kit/states';

const RANGES = {
  retries: { min: 0, max: 20 },
  concurrentCalls: { min: 1, max: 32 },
  stallSeconds: { min: 10, max: 3600 },
  chatCap: { min: 0, max: 100_000, step: 'any' },
  dayCap: { min: 0, max: 100_000, step: 'any' },
  approvalSeconds: { min: 0, max: 86_400 },
};

async function setNotify(notify: boolean): Promise<void> {
  if (notify && (!('Notification' in window) || (await Notification.requestPermission()) !== 'granted'))
    throw new DeskhandError('notifications_refused', 'The browser does not allow notifications here.');
  await invoke('update_model_settings', { notify });
}

export function ModelsPage(): ReactElement {
  const settings = useSettings();
  const providers = useLiveQuery(() => db.providers.toArray());
  const spent = useLiveQuery(() => spentOnDay(db, Date.now()));
  const [picking, setPicking] = useState<Role | 'fallback' | null>(null);
  if (!settings || !providers) return <Loading />;
  const { roleModels, fallbackModels } = settings;
  const nameOf = ({ providerId, model }: ModelRef): string =>
    `${model} · ${providerName(providers.find(({ id }) => id === providerId))}`;
  const setFallbacks = (models: ModelRef[]): void => act('update_model_settings', { fallbackModels: models });
  const pick = (model: ModelRef): Promise<void> =>
    invoke(
      'update_model_settings',
      picking === 'fallback'
        ? { fallbackModels: [...fallbackModels.filter((other) => !sameModel(other, model)), model] }
        : { roleModels: { ...roleModels, [String(picking)]: model } },
    );
  const numbers = (...names: (keyof typeof RANGES)[]): ReactElement => (
    <div className="grid gap-5 pt-2 sm:grid-cols-2">
      {names.map((name) => (
        <NumberSetting
          key={name}
          label={t(`calls.${name}`)}
          hint={t(`calls.${name}.hint`)}
          {...RANGES[name]}
          value={settings[name]}
          keep={`settings:${name}`}
          onSave={(value) => invoke('update_model_settings', { [name]: value })}
        />
      ))}
    </div>
  );

  return (
    <>
      <Section
        title={t('calls.spending')}
        hint={t('calls.spending.hint', { spent: formatDollars(spent ?? 0) })}
      >
        {numbers('chatCap', 'dayCap')}
      </Section>
      <Section title={t('calls.roles')}>
        <div className="divide-y rounded-lg border">
          {ROLES.map((role) => {
            const { [role]: model, ...others } = roleModels;
            return (
              <div
                key={role}
                role="group"
                aria-label={t(`role.${role}`)}
                className="flex h-11 items-center gap-1 pr-2 pl-3"
              >
                <span className="flex-1 whitespace-nowrap">{t(`role.${role}`)}</span>
                <Button className="min-w-0" onClick={() => setPicking(role)}>
                  <span className="truncate">
                    {model ? nameOf(model) : t(role === 'vision' ? 'role.none' : 'role.chats')}
                  </span>
                </Button>
                {model && (
                  <IconButton
                    icon={X}
                    label={t('common.remove')}
                    onClick={() => act('update_model_settings', { roleModels: others })}
                  />
                )}
              </div>
            );
          })}
        </div>
      </Section>
      <Section title={t('calls.fallbacks')} hint={t('calls.fallbacks.hint')}>
        <ol className="divide-y rounded-lg border empty:hidden">
          {fallbackModels.map((model, index) => (
            <li key={`${model.providerId}:${model.model}`} className="flex h-10 items-center gap-1 pr-2 pl-3">
              <span className="flex-1 truncate">{`${index + 1}. ${nameOf(model)}`}</span>
              <IconButton
                icon={ArrowUp}
                label={t('calls.moveUp')}
                disabled={index === 0}
                onClick={() =>
                  setFallbacks(fallbackModels.toSpliced(index, 1).toSpliced(index - 1, 0, model))
                }
              />
              <IconButton
                icon={X}
                label={t('common.remove')}
                onClick={() => setFallbacks(fallbackModels.toSpliced(index, 1))}
              />
            </li>
          ))}
        </ol>
        <Button icon={Plus} onClick={() => setPicking('fallback')}>
          {t('calls.addFallback')}
        </Button>
        {numbers('retries', 'concurrentCalls', 'stallSeconds')}
      </Section>
      <Section title={t('calls.approvals')}>
        <Checkbox
          label={t('calls.notify')}
          checked={settings.notify}
          onChange={({ target: { checked } }) => attempt(() => setNotify(checked))}
        />
        {numbers('approvalSeconds')}
      </Section>
      <p className="text-xs text-muted">{t('general.savedOnLeaving')}</p>
      {picking && (
        <ModelPicker
          current={picking === 'fallback' ? null : (roleModels[picking] ?? null)}
          onPick={pick}
          onClose={() => setPicking(null)}
        />
      )}
    </>
  );
}
