import { useState, type ReactElement } from 'react';
import type { ModelRef } from '@/core/models/records';
import { Button } from '@/kit/button';
import { invoke } from '@/kit/engine';
import { Input } from '@/kit/field';
import { t } from '@/kit/i18n';
import { useTask } from '@/kit/use-task';

/** An empty field takes a `stored` price back. */
export function EmbeddingPrice({ model, stored }: { model: ModelRef; stored?: number }): ReactElement {
  const [typed, setTyped] = useState(String(stored ?? ''));
  const [busy, start] = useTask();
  const price = typed === '' ? null : Number(typed);
  return (
    <form
      className="flex flex-wrap items-center gap-2"
      onSubmit={(event) => {
        event.preventDefault();
        start(() => invoke('set_embedding_price', { model, price }));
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
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
        />
      </label>
      <Button type="submit" disabled={busy || price === (stored ?? null)}>
        {t('knowledge.savePrice')}
      </Button>
    </form>
  );
}
