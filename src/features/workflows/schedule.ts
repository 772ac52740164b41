import { Cron } from 'croner';
import { DeskhandError } from '@/base/errors';

/** The next times that a schedule names. It throws if it is not valid, or names none. */
export function nextTimes(cron: string, after: number, count: number): number[] {
  try {
    const next = new Cron(cron, { mode: '5-part', sloppyRanges: true }).nextRuns(count, new Date(after));
    if (next.length > 0) return next.map((date) => date.getTime());
  } catch (error) {
    if (!(error instanceof Error)) throw error;
  }
  throw new DeskhandError(
    'bad_schedule',
    'A schedule is five cron fields, such as "0 9 * * 1-5", that name a time to come.',
  );
}

export function nextDue(cron: string, after: number): number {
  return Math.min(...nextTimes(cron, after, 1));
}

export const RHYTHMS = ['quarter', 'hourly', 'daily', 'weekdays', 'weekly', 'monthly'] as const;

/** A schedule in plain words. Each rhythm uses only some of the other fields. */
export interface PlainSchedule {
  rhythm: (typeof RHYTHMS)[number];
  hour: number;
  minute: number;
  /** 0 is Sunday. */
  weekday: number;
  /** Of the month: 1 to 28, which every month has, or `L` for the last. */
  day: string;
}

export const MONTH_DAYS = [...Array.from({ length: 28 }, (_, index) => String(index + 1)), 'L'];

export const USUAL_SCHEDULE: PlainSchedule = { rhythm: 'daily', hour: 9, minute: 0, weekday: 1, day: '1' };

export function cronOf({ rhythm, hour, minute, weekday, day }: PlainSchedule): string {
  return {
    quarter: '*/15 * * * *',
    hourly: '0 * * * *',
    daily: `${minute} ${hour} * * *`,
    weekdays: `${minute} ${hour} * * 1-5`,
    weekly: `${minute} ${hour} * * ${weekday}`,
    monthly: `${minute} ${hour} ${day} * *`,
  }[rhythm];
}

/** The plain schedule that says exactly what this cron does, if there is one. */
export function plainOf(cron: string): PlainSchedule | undefined {
  const fields = cron.trim().split(/\s+/);
  const [minute = '', hour = '', day = '', , weekday = ''] = fields;
  const parts = {
    ...USUAL_SCHEDULE,
    ...(/^\d+$/.test(hour) && /^\d+$/.test(minute) && { hour: Number(hour), minute: Number(minute) }),
    ...(/^[0-6]$/.test(weekday) && { weekday: Number(weekday) }),
    ...(MONTH_DAYS.includes(day) && { day }),
  };
  return RHYTHMS.map((rhythm) => ({ ...parts, rhythm })).find((plain) => cronOf(plain) === fields.join(' '));
}
