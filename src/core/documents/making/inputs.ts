import { z } from 'zod';

/** XML cannot hold these, and a file with one does not open. */
export function printable(text: string): string {
  return text.toWellFormed().replace(/[^\P{Cc}\t\n\r]|[\uFFFE\uFFFF]/gu, '');
}

const label = z.string().max(200).overwrite(printable);

export const chartLook = z.strictObject({
  type: z.enum(['column', 'bar', 'line', 'area', 'pie', 'scatter']),
  title: label.optional(),
  stacked: z.boolean().optional(),
  x_title: label.optional().describe('Of the categories'),
  y_title: label.optional().describe('Of the values'),
});
export type ChartLook = z.output<typeof chartLook>;

export const chartInput = chartLook.extend({
  rows: z
    .array(
      z
        .array(z.union([label, z.number(), z.null()]))
        .min(2)
        .max(20),
    )
    .min(2)
    .max(2000)
    .describe('The header, then a row for each category: its name, and a number for each series'),
});
export type Chart = z.output<typeof chartInput>;
