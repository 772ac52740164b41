import Papa from 'papaparse';
import { DeskhandError } from '@/base/errors';
import { escapeText } from './inline';
import { sheetTable } from './table';

const SEPARATORS = ['\t', ';', ',', '|'];
const SAMPLE_ROWS = 50;

/** The separator that gives the most rows of one width. The library's guess is thrown by a title line. */
function separatorOf(text: string): string {
  const scores = SEPARATORS.map((delimiter) => {
    const { data } = Papa.parse<string[]>(text, {
      delimiter,
      preview: SAMPLE_ROWS,
      skipEmptyLines: 'greedy',
    });
    const widths = data.map((row) => row.length).filter((width) => width > 1);
    return Math.max(
      0,
      ...widths.map((width) => widths.filter((other) => other === width).length + width / 1e4),
    );
  });
  const best = Math.max(...scores);
  return (best > 0 && SEPARATORS[scores.indexOf(best)]) || ',';
}

export function csvToMarkdown(name: string, source: string): string {
  // Excel's own way to name the separator.
  const [, named, text = ''] = /^(?:sep=(.)\n)?([^]*)/i.exec(source.replace(/\r\n?/g, '\n')) ?? [];
  const { data, errors } = Papa.parse<string[]>(text, {
    delimiter: named ?? separatorOf(text),
    newline: '\n',
  });
  const open = errors.find(({ code }) => code === 'MissingQuotes');
  if (open) {
    const row = (open.row ?? 0) + 1;
    throw new DeskhandError(
      'csv_quote',
      `A quote in row ${row} of ${name} is never closed. raw=true reads it as text.`,
      { name, row },
    );
  }
  return sheetTable(data.map((row) => row.map(escapeText)));
}
