import type { UsageRow } from '@/core/models/records';

export interface Amount {
  tokens: number;
  /** Of the calls whose price is known. */
  cost: number;
  unpriced: number;
  calls: number;
}

export interface Day {
  /** Its first moment, by the user's clock. */
  start: number;
  byModel: Map<string, Amount>;
}

export function amountOf(rows: UsageRow[]): Amount {
  return {
    tokens: rows.reduce((sum, row) => sum + row.inputTokens + row.outputTokens, 0),
    cost: rows.reduce((sum, row) => sum + (row.cost ?? 0), 0),
    unpriced: rows.filter(({ cost }) => cost === null).length,
    calls: rows.length,
  };
}

/** Counts by the calendar, since a day on which the clocks change is not 24 hours long. */
export function dayStart(time: number, daysEarlier = 0): number {
  const date = new Date(time);
  return new Date(date.getFullYear(), date.getMonth(), date.getDate() - daysEarlier).getTime();
}

/** The `count` days that end with the day of `now`, oldest first. */
export function usageByDay(rows: UsageRow[], now: number, count: number): Day[] {
  const byDay = Map.groupBy(rows, ({ at }) => dayStart(at));
  return Array.from({ length: count }, (_, index) => {
    const start = dayStart(now, count - 1 - index);
    const byModel = [...Map.groupBy(byDay.get(start) ?? [], ({ model }) => model)];
    return { start, byModel: new Map(byModel.map(([model, used]) => [model, amountOf(used)])) };
  });
}
