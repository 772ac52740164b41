import type { ReactElement } from 'react';
import type { ModelRef } from '@/core/models/records';
import { embeddingKey } from '@/core/models/settings';
import { Button } from '@/kit/button';
import { invoke } from '@/kit/engine';
import { Input } from '@/kit/field';
import { t } from '@/kit/i18n';
import { ChangedMeanwhile } from '@/kit/typed/notices';
import { useTyped } from '@/kit/typed/use-typed';
import { useTask } from '@/kit/use-task';

/** An empty field takes a `stored` price back. */
export function EmbeddingPrice({ model, stored }: { model: ModelRef; stored?: number }): ReactElement {
  const typed = useTyped(`${embeddingKey(model)}:price`, { price: String(stored ?? '') });
  const [busy, start] = useTask();
  const price = typed.values.price === '' ? null : Number(typed.values.price);
  return (
    <form
      className="flex flex-wrap items-center gap-2"
      onSubmit={(event) => {
        event.preventDefault();
        start(() => typed.save(() => invoke('set_embedding_price', { model, price })));
      }}
    >
      <label className="flex items-center gap-2">
        {t('knowledge.price')}
        <Input
          type="number"
          min={0}
          max={100_000}
          step="any"
          className="h-7! w-24!"
          {...typed.bind('price')}
        />
      </label>
      <Button type="submit" disabled={busy || price === (stored ?? null)}>
        {t('knowledge.savePrice')}
      </Button>
      <ChangedMeanwhile typed={typed} />
    </form>
  );
}
