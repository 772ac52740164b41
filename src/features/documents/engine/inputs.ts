import { z } from 'zod';
import { chartInput, chartLook, printable } from '@/core/documents/making/inputs';

const MAX_CELLS = 500_000;

const text = (length: number): z.ZodString => z.string().max(length).overwrite(printable);

export function fileNamed(ending: string): z.ZodString {
  return z
    .string()
    .regex(new RegExp(`.\\.${ending}$`, 'i'), `It must end in .${ending}`)
    .describe(`Ends in .${ending}`);
}

const cell = z.union([text(32_767), z.number(), z.boolean(), z.null(), z.object({ formula: text(8000) })]);
export type CellValue = z.output<typeof cell>;

const sheet = z.strictObject({
  name: text(31)
    .regex(/^(?!')[^[\]:*?/\\]+(?<!')$/, 'A sheet name cannot hold [ ] : * ? / \\')
    .optional(),
  rows: z
    .array(z.array(cell).max(1000))
    .min(1)
    .describe(
      'The first is the header. A cell is text, a number, a boolean, a date as YYYY-MM-DD, or {"formula":"SUM(B2:B9)"}',
    ),
  formats: z
    .array(text(100).nullable())
    .optional()
    .describe('A number format for each column, such as #,##0.00 or 0%'),
  charts: z
    .array(
      chartLook.extend({
        category: z.string().optional().describe('A column’s header. By default the first'),
        series: z
          .array(z.string())
          .min(1)
          .max(20)
          .optional()
          .describe('Headers. By default all other columns of numbers'),
      }),
    )
    .max(10)
    .optional()
    .describe('Drawn from the rows, and placed beside them'),
});
export type Sheet = z.output<typeof sheet>;

export const sheetsInput = z
  .array(sheet)
  .min(1)
  .max(50)
  .refine(
    (sheets) =>
      new Set(sheets.map(({ name }, index) => (name ?? `Sheet${index + 1}`).toLowerCase())).size ===
      sheets.length,
    'Two sheets have the same name',
  )
  .refine(
    (sheets) => sheets.flatMap(({ rows }) => rows).reduce((sum, row) => sum + row.length, 0) <= MAX_CELLS,
    `At most ${MAX_CELLS} cells`,
  );

export const deckInput = z.object({
  title: text(150).min(1),
  subtitle: text(300).optional(),
  theme: z.enum(['light', 'dark', 'warm', 'forest']).default('light'),
  slides: z
    .array(
      z.strictObject({
        title: text(120).min(1),
        bullets: z
          .array(text(400))
          .max(40)
          .optional()
          .describe('With **bold** and the like. Two leading spaces make a sub-point'),
        table: z
          .array(
            z
              .array(z.union([text(200), z.number()]))
              .min(1)
              .max(8),
          )
          .min(1)
          .max(100)
          .optional()
          .describe('Rows of cells. The first is the header'),
        image: z.string().min(1).optional().describe('The path of a picture'),
        mermaid: z.string().min(1).max(50_000).optional().describe('The source of a diagram'),
        chart: chartInput.optional(),
        notes: text(5000).optional(),
      }),
    )
    .min(1)
    .max(200)
    .describe('One with only a title starts a section'),
});
export type Deck = z.output<typeof deckInput>;
