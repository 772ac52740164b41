import { List, PlugZap } from 'lucide-react';
import { useId, useState, type ChangeEvent, type ReactElement } from 'react';
import { Link, useNavigate } from 'react-router';
import { toFailure, type Failure } from '@/base/errors';
import type { Preset } from '@/core/models/presets';
import { FORMATS, type ModelInfo, type Provider, type WireFormat } from '@/core/models/records';
import { act } from '@/kit/attempt';
import { Button, buttonClass } from '@/kit/button';
import { ConfirmDialog } from '@/kit/confirm-dialog';
import { invoke } from '@/kit/engine';
import { Field, Input, Select } from '@/kit/field';
import { t } from '@/kit/i18n';
import { describeModelFailure } from '@/kit/models/model-failure';
import { ModelSearch } from '@/kit/models/model-search';
import { Notice } from '@/kit/notice';
import { Spinner } from '@/kit/states';
import { ChangedMeanwhile, discardWithUndo } from '@/kit/typed/notices';
import { keyOfRow } from '@/kit/typed/store';
import { useTyped } from '@/kit/typed/use-typed';
import { useTask } from '@/kit/use-task';
import { PresetNotice, PresetSelect } from './provider-preset';
import { UnlockNotice } from './unlock';

interface ProviderFormProps {
  provider?: Provider;
  preset?: Preset;
  /** No model has been saved yet, so saving leads to a chat. */
  isFirst: boolean;
}

function RemoveButton({ provider: { id, name } }: { provider: Provider }): ReactElement {
  const navigate = useNavigate();
  const [asking, setAsking] = useState(false);
  return (
    <>
      <Button variant="danger" className="ml-auto" onClick={() => setAsking(true)}>
        {t('common.remove')}
      </Button>
      {asking && (
        <ConfirmDialog
          title={t('providers.removeTitle', { name })}
          text={t('providers.removeText')}
          label={t('common.remove')}
          onConfirm={() => invoke('delete_provider', { id }).then(() => navigate('/settings/providers'))}
          onClose={() => setAsking(false)}
        />
      )}
    </>
  );
}

export function ProviderForm({ provider, preset, isFirst }: ProviderFormProps): ReactElement {
  const navigate = useNavigate();
  const urlsId = useId();
  const [saving, startSave] = useTask();
  const [calling, startCall] = useTask();
  const [outcome, setOutcome] = useState<Failure | 'works'>();
  const [listed, setListed] = useState<ModelInfo[]>();
  const key = provider ? keyOfRow('providers', provider.id) : `new-provider:${preset?.id ?? ''}`;
  const saved = {
    baseUrl: provider?.baseUrl ?? preset?.baseUrl ?? '',
    apiKey: '',
    models: provider?.models.map(({ id }) => id).join(', ') ?? '',
    name: provider?.name ?? '',
    format: provider?.format ?? preset?.format ?? FORMATS[0],
  };
  const typed = useTyped(key, saved, { secret: ['apiKey'] });
  const fields = typed.values;
  const models = fields.models
    .split(/[,，]/)
    .map((model) => model.trim())
    .filter(Boolean);
  const { name, format, baseUrl } = fields;
  const input = {
    id: provider?.id,
    preset: preset?.id,
    name,
    format,
    base_url: baseUrl,
    api_key: fields.apiKey.trim() || undefined,
  };

  function change(changes: Partial<typeof fields>): void {
    typed.set(changes);
    setOutcome(undefined);
  }
  const bind = (field: Exclude<keyof typeof fields, 'format'>): object => ({
    value: fields[field],
    onChange: ({ target }: ChangeEvent<HTMLInputElement>) => change({ [field]: target.value }),
  });
  const reporting = (work: () => Promise<unknown>) => (): Promise<unknown> => {
    setOutcome(undefined);
    return work().catch((error: unknown) => setOutcome(toFailure(error)));
  };

  const save = reporting(async () => {
    const formAddress = location.hash;
    const isSaved = await typed.save(async () => {
      const id = await invoke('save_provider', { ...input, models });
      // For the models' limits and prices. A custom endpoint gets no call that the user did not ask for.
      if (listed || (preset && preset.id !== 'azure' && !provider?.list))
        act('list_models', { id, base_url: baseUrl });
    });
    if (isSaved && location.hash === formAddress)
      await navigate(isFirst ? '/chat/new' : '/settings/providers');
  });
  const test = reporting(() =>
    invoke('test_provider', { ...input, model: models[0] ?? '' }).then(() => setOutcome('works')),
  );
  const list = reporting(() => invoke('list_models', input).then(setListed));
  const toggle = (id: string): void =>
    change({
      models: (models.includes(id) ? models.filter((model) => model !== id) : [...models, id]).join(', '),
    });

  function cancel(): void {
    const formAddress = location.hash;
    discardWithUndo(typed, () => location.assign(formAddress));
  }

  const failure = outcome === 'works' ? undefined : outcome;
  const { format: rightFormat, baseUrl: rightUrl } = failure?.details ?? {};
  const fix =
    failure?.code === 'model_needs_responses'
      ? { format: FORMATS[1] }
      : rightFormat
        ? { format: rightFormat as WireFormat }
        : rightUrl && { baseUrl: String(rightUrl) };

  return (
    <form
      className="space-y-5"
      onSubmit={(event) => {
        event.preventDefault();
        startSave(save);
      }}
    >
      {provider ? (
        <h2 className="text-base font-semibold">{provider.name}</h2>
      ) : (
        <PresetSelect preset={preset} />
      )}
      {preset && <PresetNotice preset={preset} baseUrl={baseUrl} providerId={provider?.id} />}
      <Field label={t('providers.baseUrl')} hint={preset ? undefined : t('providers.customHint')}>
        <Input
          required
          autoFocus={!provider && (!preset || preset.local)}
          inputMode="url"
          list={urlsId}
          placeholder="http://127.0.0.1:8080/v1"
          {...bind('baseUrl')}
        />
      </Field>
      <datalist id={urlsId}>
        {preset?.otherUrls &&
          [preset.baseUrl, ...preset.otherUrls].map((url) => <option key={url} value={url} />)}
      </datalist>
      <Field
        label={t('providers.apiKey')}
        hint={t(provider ? 'providers.apiKeyKept' : 'providers.apiKeyHint')}
      >
        <Input type="password" autoFocus={!provider && preset && !preset.local} {...bind('apiKey')} />
      </Field>
      <div className="space-y-2">
        <Field label={t('providers.model')} hint={t('providers.modelHint')}>
          <Input required {...bind('models')} />
        </Field>
        {listed ? (
          <div className="rounded-lg border p-2">
            <ModelSearch
              choices={listed.map((info) => ({ info, chosen: models.includes(info.id) }))}
              onPick={({ info }) => toggle(info.id)}
            />
          </div>
        ) : (
          <Button icon={List} disabled={calling || !baseUrl.trim()} onClick={() => startCall(list)}>
            {t('providers.browse')}
          </Button>
        )}
      </div>
      <div className="grid gap-5 sm:grid-cols-2">
        <Field label={t('providers.name')}>
          <Input {...bind('name')} />
        </Field>
        <Field label={t('providers.format')}>
          <Select
            className="w-full"
            value={format}
            options={FORMATS}
            labelOf={(option) => t(`format.${option}`)}
            onChange={(next) => change({ format: next })}
          />
        </Field>
      </div>
      <ChangedMeanwhile typed={typed} />
      {outcome === 'works' && (
        <Notice tone="accent" text={t('providers.works', { model: models[0] ?? '' })} />
      )}
      {failure?.code === 'keys_locked' ? (
        <UnlockNotice onUnlocked={() => setOutcome(undefined)} />
      ) : (
        failure && (
          <Notice tone="bad" text={describeModelFailure(failure)}>
            {fix && <Button onClick={() => change(fix)}>{t('providers.fix')}</Button>}
          </Notice>
        )
      )}
      <div className="flex flex-wrap items-center gap-2">
        <Button type="submit" variant="primary" disabled={saving}>
          {t('common.save')}
        </Button>
        <Button
          icon={PlugZap}
          disabled={calling}
          onClick={({ currentTarget }) => currentTarget.form?.reportValidity() && startCall(test)}
        >
          {t('providers.test')}
        </Button>
        <Link
          to={isFirst && preset ? '/chat/new' : '/settings/providers'}
          className={buttonClass()}
          onClick={cancel}
        >
          {t('common.cancel')}
        </Link>
        {calling && <Spinner />}
        {provider && <RemoveButton provider={provider} />}
      </div>
    </form>
  );
}
