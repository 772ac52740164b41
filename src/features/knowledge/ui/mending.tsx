import { useLiveQuery } from 'dexie-react-hooks';
import { useEffect, useEffectEvent, useRef, type ReactElement } from 'react';
import { Link, useLocation } from 'react-router';
import { hasRemedy } from '@/base/error-codes';
import type { Failure } from '@/base/errors';
import { readFacts } from '@/core/models/facts';
import type { ModelRef } from '@/core/models/records';
import { embeddingKey } from '@/core/models/settings';
import { readSettings } from '@/core/operations/settings';
import { buttonClass } from '@/kit/button';
import { db } from '@/kit/db';
import { t, type StringKey } from '@/kit/i18n';
import { describeModelFailure } from '@/kit/models/model-failure';
import { Notice } from '@/kit/notice';
import { Slot } from '@/kit/slots';
import { EmbeddingPrice } from './embedding-price';

interface MendingProps {
  failure: Failure;
  /** Where the embedding model is chosen, if it was that model which failed. */
  embeddingAt?: string;
  /** Tries again, once the obstacle was lifted here. */
  onMended?: () => void;
}

function PriceQuestion({ failure, embeddingAt, onMended }: MendingProps): ReactElement | null {
  const { providerId, model: name } = failure.details as unknown as ModelRef;
  const model = { providerId, model: name };
  const isPriced = useLiveQuery(
    async () =>
      embeddingAt
        ? embeddingKey(model) in (await readSettings(db)).embeddingPrices
        : Boolean((await readFacts(db, model)).prices),
    [providerId, name, embeddingAt],
  );
  const wasAsked = useRef(false);
  const goOn = useEffectEvent(() => onMended?.());
  useEffect(() => {
    if (isPriced && wasAsked.current) goOn();
    wasAsked.current = isPriced === false;
  }, [isPriced]);
  if (isPriced === undefined) return null;
  if (isPriced) return <Notice text={t('knowledge.priced', { model: name })} />;
  if (!embeddingAt) return <Slot of="chat.priceUnknown" model={model} />;
  return (
    <Notice tone="warn" text={t('knowledge.unpriced', { model: name })}>
      <EmbeddingPrice model={model} />
    </Notice>
  );
}

function placesFor({ failure: { code }, embeddingAt }: MendingProps): [to: string, label: StringKey][] {
  if (['day_cap', 'chat_cap', 'no_image_model', 'document_scanned'].includes(code))
    return [['/settings/models', 'settings.models']];
  if (code === 'storage_full') return [['/settings/data', 'settings.data']];
  const places: [string, StringKey][] = [];
  if (hasRemedy(code, 'settings')) places.push(['/settings/providers', 'settings.providers']);
  if (embeddingAt) places.push([embeddingAt, 'knowledge.otherModel']);
  else if (places.length === 0) places.push(['/settings/providers', 'knowledge.otherDefault']);
  return places;
}

/** Why a call of a model failed, with the step that mends it. */
export function Mending(props: MendingProps): ReactElement {
  const { failure, onMended } = props;
  const { pathname, search } = useLocation();
  if (failure.code === 'price_unknown') return <PriceQuestion {...props} />;
  if (failure.code === 'keys_locked') return <Slot of="chat.keysLocked" onUnlocked={onMended} />;
  return (
    <Notice tone="warn" text={describeModelFailure(failure)}>
      {placesFor(props)
        .filter(([to]) => to !== pathname + search)
        .map(([to, label]) => (
          <Link key={to} to={to} className={buttonClass()}>
            {t(label)}
          </Link>
        ))}
    </Notice>
  );
}
