import { useLiveQuery } from 'dexie-react-hooks';
import { Cpu, Laptop, Plus } from 'lucide-react';
import type { ReactElement } from 'react';
import { Link } from 'react-router';
import { factsOf, infoOf } from '@/core/models/facts';
import { PRESETS } from '@/core/models/presets';
import { DEVICE_PROVIDER, type ModelInfo, type ModelRef } from '@/core/models/records';
import { act } from '@/kit/attempt';
import { Badge } from '@/kit/badge';
import { Button, buttonClass } from '@/kit/button';
import { db, useSettings } from '@/kit/db';
import { t } from '@/kit/i18n';
import { factsLine } from '@/kit/models/figures';
import { providerName } from '@/kit/models/provider-name';
import { Notice } from '@/kit/notice';
import { Slot } from '@/kit/slots';
import { EmptyState, Loading } from '@/kit/states';
import { useReopenedOf } from '@/kit/typed/use-typed';
import { factsKeyOf, ModelDialog } from './model-dialog';
import { ProviderForm } from './provider-form';
import { ProviderKeys } from './provider-keys';
import { FinishSignIn } from './provider-sign-in';

export function ProvidersPage({ detail }: { detail?: string }): ReactElement {
  const providers = useLiveQuery(() => db.providers.toArray());
  const settings = useSettings();
  const refs =
    providers?.flatMap(({ id, models }) => models.map((info) => ({ providerId: id, model: info.id }))) ?? [];
  const [open, setOpen] = useReopenedOf(refs.map(factsKeyOf));
  const opened = refs.find((ref) => factsKeyOf(ref) === open);
  if (detail === 'sign-in') return <FinishSignIn />;
  if (detail === DEVICE_PROVIDER) {
    return (
      <>
        <h2 className="text-base font-semibold">{t('first.way.device')}</h2>
        <Slot of="providers.device" />
      </>
    );
  }
  if (!providers || !settings) return <Loading />;
  const edited = providers.find(({ id }) => id === detail);
  const preset = PRESETS.find(({ id }) => (edited ? id === edited.preset : `new-${id}` === detail));
  if (detail === 'new' || edited || preset)
    return <ProviderForm key={detail} provider={edited} preset={preset} isFirst={!settings.defaultModel} />;

  const add = (
    <div className="flex flex-wrap gap-2">
      <Link to="/settings/providers/new" className={buttonClass('primary')}>
        <Plus />
        {t('providers.add')}
      </Link>
      <Link to={`/settings/providers/${DEVICE_PROVIDER}`} className={buttonClass()}>
        <Laptop />
        {t('first.way.device')}
      </Link>
    </div>
  );
  if (providers.length === 0) {
    return (
      <EmptyState icon={Cpu} title={t('providers.none')} text={t('welcome.needsModel')}>
        {add}
      </EmptyState>
    );
  }
  const { defaultModel } = settings;
  const infoAbout = ({ providerId, model }: ModelRef): ModelInfo =>
    infoOf(
      providers.find(({ id }) => id === providerId),
      model,
    );
  return (
    <>
      {detail && <Notice tone="warn" text={t('errors.missing_record')} />}
      {providers
        .map((provider) => ({ ...provider, name: providerName(provider) }))
        .map(({ id: providerId, name, baseUrl, models, unconfirmed }) => (
          <section key={providerId} aria-label={name} className="divide-y rounded-lg border">
            <div className="flex items-center gap-3 p-3">
              <div className="min-w-0 flex-1">
                <h2 className="truncate font-medium">{name}</h2>
                <p className="truncate text-xs text-muted">
                  {providerId === DEVICE_PROVIDER ? t('device.about') : baseUrl}
                </p>
              </div>
              {unconfirmed && <Badge tone="warn">{t('providers.unconfirmed')}</Badge>}
              <Link to={`/settings/providers/${providerId}`} className={buttonClass()}>
                {t('common.edit')}
              </Link>
            </div>
            {models.map(({ id: model }) => (
              <div key={model} className="flex flex-wrap items-center justify-end gap-x-2 px-3 py-2">
                <div className="min-w-0 flex-1 basis-48">
                  <p className="truncate">{model}</p>
                  <p className="text-xs text-muted">{factsLine(factsOf(infoAbout({ providerId, model })))}</p>
                </div>
                {defaultModel?.providerId === providerId && defaultModel.model === model ? (
                  <Badge tone="accent">{t('providers.default')}</Badge>
                ) : (
                  <Button
                    variant="ghost"
                    onClick={() => act('update_settings', { defaultModel: { providerId, model } })}
                  >
                    {t('providers.makeDefault')}
                  </Button>
                )}
                <Button variant="ghost" onClick={() => setOpen(factsKeyOf({ providerId, model }))}>
                  {t('providers.details')}
                </Button>
              </div>
            ))}
          </section>
        ))}
      {add}
      <ProviderKeys />
      {opened && (
        <ModelDialog providerId={opened.providerId} info={infoAbout(opened)} onClose={() => setOpen(null)} />
      )}
    </>
  );
}
