import { useLiveQuery } from 'dexie-react-hooks';
import { useState, type ReactElement } from 'react';
import { infoOf } from '@/core/models/facts';
import type { ModelRef } from '@/core/models/records';
import { act } from '@/kit/attempt';
import { Button } from '@/kit/button';
import { db } from '@/kit/db';
import { t } from '@/kit/i18n';
import { Notice } from '@/kit/notice';
import { ModelDialog } from './model-dialog';

/** Asks for the price of a model, without which a spending cap cannot be kept. Saving one lets the run go on. */
export function PriceNotice({ model }: { model: ModelRef }): ReactElement {
  const [open, setOpen] = useState(false);
  const info = infoOf(
    useLiveQuery(() => db.providers.get(model.providerId), [model.providerId]),
    model.model,
  );
  return (
    <Notice tone="warn" text={t('price.asked', { model: model.model })}>
      <Button
        onClick={() => act('save_model', { model, own: { ...info.own, prices: { input: 0, output: 0 } } })}
      >
        {t('price.free')}
      </Button>
      <Button variant="primary" onClick={() => setOpen(true)}>
        {t('price.enter')}
      </Button>
      {open && <ModelDialog providerId={model.providerId} info={info} onClose={() => setOpen(false)} />}
    </Notice>
  );
}
