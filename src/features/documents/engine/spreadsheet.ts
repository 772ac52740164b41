import writeXlsxFile, { type Cell } from 'write-excel-file/universal';
import type { Bytes } from '@/base/entries';
import { widthOf } from '@/core/documents/making/figures';
import type { CellValue, Sheet } from './inputs';
import { chartXml, hasTotalsRow } from './sheet-chart';
import { withCharts } from './sheet-drawings';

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

function roomFor(value: CellValue | undefined): number {
  if (typeof value === 'number') return value.toFixed(2).length + 3;
  return typeof value === 'string' ? widthOf(value) : 10;
}

/** A heading stands on the side where the cell below it does. */
function sideOf(below: CellValue = null): 'left' | 'right' {
  const isText =
    below === null || typeof below === 'boolean' || (typeof below === 'string' && !DAY.test(below));
  return isText ? 'left' : 'right';
}

export async function makeSpreadsheet(sheets: Sheet[]): Promise<{ bytes: Bytes; remarks: string[] }> {
  const named = sheets.map((sheet, index) => ({ ...sheet, name: sheet.name ?? `Sheet${index + 1}` }));
  const drawings = named.map((sheet) => ({
    charts: (sheet.charts ?? []).map((chart) => chartXml(chart, sheet, sheet.name)),
    column: sheet.rows.reduce((most, row) => Math.max(most, row.length), 0) + 1,
  }));
  const remarks = named
    .filter((sheet) => sheet.charts?.length && hasTotalsRow(sheet))
    .map(({ name }) => `The totals row of ${name} is left out of its charts.`);
  const blob = await writeXlsxFile(
    named.map(({ name, rows, formats = [] }) => ({
      sheet: name,
      stickyRowsCount: 1,
      columns: Array.from(
        { length: rows.reduce((most, row) => Math.max(most, row.length), 0) },
        (_, column) => ({
          width: Math.min(60, rows.reduce((widest, row) => Math.max(widest, roomFor(row[column])), 8) + 2),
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
  return { bytes: withCharts(new Uint8Array(await blob.arrayBuffer()), drawings), remarks };
}
