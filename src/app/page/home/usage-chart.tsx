import { clsx } from 'clsx';
import { useLiveQuery } from 'dexie-react-hooks';
import { useState, type ReactElement } from 'react';
import { db } from '@/kit/db';
import { Select } from '@/kit/field';
import { Fold } from '@/kit/fold';
import { formatDate, t } from '@/kit/i18n';
import { Section } from '@/kit/page';
import { usePreferences } from '@/kit/preferences';
import { amountOf, dayStart, usageByDay, type Amount, type Day } from './usage-days';

const MEASURES = ['tokens', 'cost'] as const;
type Measure = (typeof MEASURES)[number];
const PERIODS = ['7', '30', '90'] as const;

/** The models that are used most get a colour each, and the rest share the last. */
const COLOURS = ['text-series-1', 'text-series-2', 'text-series-3', 'text-series-4', 'text-muted'];

function colourAt(rank: number): string | undefined {
  return COLOURS[Math.min(rank, COLOURS.length - 1)];
}

function format(value: number, measure: Measure): string {
  return value.toLocaleString(
    usePreferences.getState().language,
    measure === 'cost'
      ? { style: 'currency', currency: 'USD', maximumFractionDigits: value < 1 ? 4 : 2 }
      : {},
  );
}

/** A price that is unknown is never shown as nothing spent. */
function costOf({ cost, unpriced, calls }: Amount): string {
  if (unpriced === calls) return t('home.costUnknown');
  return unpriced > 0 ? t('home.costAtLeast', { cost: format(cost, 'cost') }) : format(cost, 'cost');
}

function describe(amount: Amount): string {
  return t('home.amount', { tokens: format(amount.tokens, 'tokens'), cost: costOf(amount) });
}

function dateOf(day: Day | undefined): string | undefined {
  return day && formatDate(day.start);
}

function Bars({ days, models, measure }: { days: Day[]; models: string[]; measure: Measure }): ReactElement {
  const stacked = (day: Day, count = models.length): number =>
    models.slice(0, count).reduce((sum, model) => sum + (day.byModel.get(model)?.[measure] ?? 0), 0);
  const peak = Math.max(...days.map((day) => stacked(day)));
  if (peak === 0) return <p className="py-6 text-center text-muted">{t(`home.no.${measure}`)}</p>;
  return (
    <div className="text-xs text-muted">
      <p>{format(peak, measure)}</p>
      <svg
        role="img"
        aria-label={t('home.chart', { measure: t(`home.${measure}`) })}
        viewBox={`0 0 ${days.length} 100`}
        preserveAspectRatio="none"
        className="my-1 h-36 w-full border-y"
      >
        {days.flatMap((day, index) =>
          [...day.byModel].map(([model, amount]) => (
            <rect
              key={`${day.start}:${model}`}
              x={index + 0.15}
              width={0.7}
              y={100 - (stacked(day, models.indexOf(model) + 1) / peak) * 100}
              height={(amount[measure] / peak) * 100}
              className={clsx('fill-current', colourAt(models.indexOf(model)))}
            >
              <title>{`${dateOf(day)} · ${model} · ${describe(amount)}`}</title>
            </rect>
          )),
        )}
      </svg>
      <p className="flex justify-between">
        <span>{dateOf(days[0])}</span>
        <span>{dateOf(days.at(-1))}</span>
      </p>
    </div>
  );
}

function Figures({ days }: { days: Day[] }): ReactElement {
  return (
    <table className="w-full text-left [&_td]:py-1 [&_th]:font-medium">
      <thead className="text-muted">
        <tr>
          {(['day', 'model', ...MEASURES] as const).map((column) => (
            <th key={column}>{t(`home.${column}`)}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {days.toReversed().flatMap((day) =>
          [...day.byModel].map(([model, amount]) => (
            <tr key={`${day.start}:${model}`} className="border-t">
              <td>{dateOf(day)}</td>
              <td className="wrap-anywhere">{model}</td>
              <td>{format(amount.tokens, 'tokens')}</td>
              <td>{costOf(amount)}</td>
            </tr>
          )),
        )}
      </tbody>
    </table>
  );
}

export function UsageChart(): ReactElement {
  const [measure, setMeasure] = useState<Measure>('tokens');
  const [period, setPeriod] = useState<(typeof PERIODS)[number]>('30');
  const usage = useLiveQuery(async () => {
    const now = Date.now();
    const rows = await db.usage
      .where('at')
      .aboveOrEqual(dayStart(now, Number(period) - 1))
      .toArray();
    const totals = [...Map.groupBy(rows, ({ model }) => model)].map(([model, used]) => ({
      model,
      ...amountOf(used),
    }));
    return {
      days: usageByDay(rows, now, Number(period)),
      totals: totals.sort((a, b) => b.tokens - a.tokens),
    };
  }, [period]);
  const controls = (
    <>
      <Select
        aria-label={t('home.measure')}
        value={measure}
        options={MEASURES}
        labelOf={(option) => t(`home.${option}`)}
        onChange={setMeasure}
      />
      <Select
        aria-label={t('home.period')}
        value={period}
        options={PERIODS}
        labelOf={(days) => t('home.days', { days })}
        onChange={setPeriod}
      />
    </>
  );
  return (
    <Section title={t('home.usage')} actions={controls}>
      {usage?.totals.length === 0 && <p className="text-muted">{t('home.noUsage')}</p>}
      {usage && usage.totals.length > 0 && (
        <div className="space-y-2 rounded-lg border p-3">
          <Bars days={usage.days} models={usage.totals.map(({ model }) => model)} measure={measure} />
          <ul className="space-y-1">
            {usage.totals.map((total, rank) => (
              <li key={total.model} className="flex flex-wrap items-center gap-x-2">
                <span className={clsx('size-2.5 shrink-0 rounded-sm bg-current', colourAt(rank))} />
                <span className="grow truncate">{total.model}</span>
                <span className="text-muted">{describe(total)}</span>
              </li>
            ))}
          </ul>
          <Fold summary={t('home.figures')}>
            <Figures days={usage.days} />
          </Fold>
        </div>
      )}
    </Section>
  );
}
