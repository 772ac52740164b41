import writeXlsxFile, { type Cell } from 'write-excel-file/universal';
import type { Bytes } from '@/base/entries';
import type { CellValue, Sheet } from './inputs';

const DAY = /^\d{4}-\d\d-\d\d$/;

/** Text stays text, whatever it starts with. Only `{formula}` makes a formula. */
function cellOf(value: CellValue, format: string | undefined): Cell {
  if (value === null) return null;
  if (typeof value === 'object') return { type: 'Formula', value: value.formula.replace(/^=/, ''), format };
  if (typeof value === 'number') return { type: Number, value, format };
  if (typeof value === 'boolean') return { type: Boolean, value };
  const day = DAY.test(value) && value >= '1900-03' ? new Date(value) : null;
  // A day that does not exist would roll over into the next month.
  if (day?.toJSON()?.startsWith(value)) return { type: Date, value: day, format: format ?? 'yyyy-mm-dd' };
  return { type: String, value, wrap: value.length > 60 || value.includes('\n') };
}

/** In characters, of which a Chinese one takes two. */
function widthOf(value: CellValue | undefined): number {
  if (typeof value === 'number') return value.toFixed(2).length + 3;
  return typeof value === 'string' ? value.replace(/[\u2E80-\uFFEF]/g, '..').length : 10;
}

/** A heading stands on the side where the cell below it does. */
function sideOf(below: CellValue = null): 'left' | 'right' {
  const isText =
    below === null || typeof below === 'boolean' || (typeof below === 'string' && !DAY.test(below));
  return isText ? 'left' : 'right';
}

export async function makeSpreadsheet(sheets: Sheet[]): Promise<Bytes> {
  const blob = await writeXlsxFile(
    sheets.map(({ name, rows, formats = [] }, index) => ({
      sheet: name ?? `Sheet${index + 1}`,
      stickyRowsCount: 1,
      columns: Array.from(
        { length: rows.reduce((most, row) => Math.max(most, row.length), 0) },
        (_, column) => ({
          width: Math.min(60, rows.reduce((widest, row) => Math.max(widest, widthOf(row[column])), 8) + 2),
        }),
      ),
      data: rows.map((row, line) =>
        row.map((value, column) => {
          const cell = cellOf(value, (line > 0 && formats[column]) || undefined);
          return line === 0
            ? {
                ...(cell as object),
                fontWeight: 'bold' as const,
                backgroundColor: '#EEEFFC',
                align: sideOf(rows[1]?.[column]),
              }
            : cell;
        }),
      ),
    })),
    { fontFamily: 'Calibri', fontSize: 11 },
  ).toBlob();
  return new Uint8Array(await blob.arrayBuffer());
}
