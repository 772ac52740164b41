import { useLiveQuery } from 'dexie-react-hooks';
import { RefreshCw } from 'lucide-react';
import { useEffect, useState, type ReactElement } from 'react';
import { toFailure } from '@/base/errors';
import { infoOf, sameModel } from '@/core/models/facts';
import { DEVICE_PROVIDER, type ModelRef, type Provider } from '@/core/models/records';
import { attempt } from '@/kit/attempt';
import { Button } from '@/kit/button';
import { db } from '@/kit/db';
import { Dialog } from '@/kit/dialog';
import { invoke } from '@/kit/engine';
import { t } from '@/kit/i18n';
import { Spinner } from '@/kit/states';
import { describeModelFailure } from './model-failure';
import { ModelSearch, type ModelChoice } from './model-search';

const LIST_FRESH_MS = 24 * 3_600_000;

/** Returns a line for each provider whose list could not be had. */
async function fetchLists(maxAge: number): Promise<string[]> {
  const stale = (await db.providers.toArray()).filter(
    ({ id, list }) => id !== DEVICE_PROVIDER && Date.now() - (list?.at ?? 0) >= maxAge,
  );
  const faults = stale.map(({ id, name, baseUrl }) =>
    invoke('list_models', { id, base_url: baseUrl }).then(
      () => [],
      (error: unknown) => [`${name}: ${describeModelFailure(toFailure(error))}`],
    ),
  );
  return (await Promise.all(faults)).flat();
}

/** The user's own choices first, then all that the providers list. */
function choicesOf(providers: Provider[], current: ModelRef | null): ModelChoice[] {
  const choice = (provider: Provider, model: string): ModelChoice => ({
    info: infoOf(provider, model),
    provider,
    chosen: sameModel(current, { providerId: provider.id, model }),
  });
  const listed = providers.flatMap((provider) =>
    (provider.list?.models ?? [])
      .filter(({ id }) => !provider.models.some((model) => model.id === id))
      .map((info) => ({ info, provider, chosen: false })),
  );
  return [
    ...providers.flatMap((provider) => provider.models.map(({ id }) => choice(provider, id))),
    ...listed,
  ];
}

interface ModelPickerProps {
  current: ModelRef | null;
  query?: string;
  onPick: (model: ModelRef) => Promise<unknown>;
  onClose: () => void;
}

export function ModelPicker({ current, query, onPick, onClose }: ModelPickerProps): ReactElement {
  const providers = useLiveQuery(() => db.providers.toArray());
  /** Null while the lists are being fetched. */
  const [faults, setFaults] = useState<string[] | null>(null);
  useEffect(() => void attempt(() => fetchLists(LIST_FRESH_MS).then(setFaults)), []);

  function refresh(): void {
    setFaults(null);
    void attempt(() => fetchLists(0).then(setFaults));
  }

  async function pick({ info, provider }: ModelChoice): Promise<void> {
    const model = { providerId: provider?.id ?? '', model: info.id };
    await invoke('save_model', { model });
    await onPick(model);
    onClose();
  }

  const actions = (
    <Button icon={faults ? RefreshCw : undefined} disabled={!faults} onClick={refresh}>
      {!faults && <Spinner />}
      {t(faults ? 'picker.refresh' : 'picker.fetching')}
    </Button>
  );
  return (
    <Dialog wide title={t('picker.title')} actions={actions} onClose={onClose}>
      <ModelSearch
        choices={choicesOf(providers ?? [], current)}
        initialQuery={query}
        onPick={(choice) => attempt(() => pick(choice))}
      />
      {faults?.map((fault) => (
        <p key={fault} className="text-xs whitespace-pre-line text-warn wrap-anywhere">
          {fault}
        </p>
      ))}
    </Dialog>
  );
}
