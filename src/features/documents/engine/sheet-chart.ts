import { cannotPlace, colourAt, faultOf, needsZero } from '@/core/documents/making/figures';
import type { CellValue, Sheet } from './inputs';

export type SheetChart = NonNullable<Sheet['charts']>[number];

const TOTAL = /^((grand )?totals?|sum|合计|总计|總計|合計)[:：]?$/i;
const SCHEMAS = 'http://schemas.openxmlformats.org/drawingml/2006';

const escaped = (text: string): string => text.replace(/[<>&"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
const fill = (index: number): string => `<a:solidFill><a:srgbClr val="${colourAt(index)}"/></a:solidFill>`;
const set = (values: Record<string, string | number>): string =>
  Object.entries(values)
    .map(([name, value]) => `<c:${name} val="${value}"/>`)
    .join('');

function letterOf(column: number): string {
  return (
    (column >= 26 ? letterOf(Math.floor(column / 26) - 1) : '') + String.fromCharCode(65 + (column % 26))
  );
}

function titleOf(text: string | undefined, size: number): string {
  if (!text) return '';
  return `<c:title><c:tx><c:rich><a:bodyPr/><a:p><a:r><a:rPr sz="${size}" b="0"/><a:t>${escaped(text)}</a:t></a:r></a:p></c:rich></c:tx>${set({ overlay: 0 })}</c:title>`;
}

/** A totals row would dwarf the rows that it adds up. */
export function hasTotalsRow({ rows }: Sheet): boolean {
  return (
    rows.length > 2 && (rows.at(-1) ?? []).some((cell) => typeof cell === 'string' && TOTAL.test(cell.trim()))
  );
}

function axesOf(chart: SheetChart, fromZero: boolean, categoryFormat: string): string {
  const isBar = chart.type === 'bar';
  const across = chart.type === 'scatter' ? 'valAx' : 'catAx';
  const grid =
    '<c:majorGridlines><c:spPr><a:ln><a:solidFill><a:srgbClr val="D9D9D9"/></a:solidFill></a:ln></c:spPr></c:majorGridlines>';
  const format = '<c:numFmt formatCode="General" sourceLinked="1"/>';
  return `<c:${across}>${set({ axId: 1 })}<c:scaling>${set({ orientation: isBar ? 'maxMin' : 'minMax' })}</c:scaling>${set({ delete: 0, axPos: isBar ? 'l' : 'b' })}${titleOf(chart.x_title, 1000)}<c:numFmt formatCode="${escaped(categoryFormat)}" sourceLinked="0"/>${set({ majorTickMark: 'none', minorTickMark: 'none', tickLblPos: 'low', crossAx: 2, crosses: 'autoZero' })}</c:${across}>
<c:valAx>${set({ axId: 2 })}<c:scaling>${set({ orientation: 'minMax', ...(fromZero && { min: 0 }) })}</c:scaling>${set({ delete: 0, axPos: isBar ? 'b' : 'l' })}${grid}${titleOf(chart.y_title, 1000)}${format}${set({ majorTickMark: 'none', minorTickMark: 'none', tickLblPos: 'nextTo', crossAx: 1, crosses: isBar ? 'max' : 'autoZero', crossBetween: /area|scatter/.test(chart.type) ? 'midCat' : 'between' })}</c:valAx>`;
}

/** A chart that refers to the sheet's cells, and so follows when they are edited. */
export function chartXml(chart: SheetChart, sheet: Sheet, sheetName: string): string {
  const { type } = chart;
  const what = `The chart ${chart.title ?? `on ${sheetName}`}`;
  const [header = [], ...rows] = hasTotalsRow(sheet) ? sheet.rows.slice(0, -1) : sheet.rows;
  const names = header.map((cell) => (typeof cell === 'object' ? '' : String(cell)));
  const cellsOf = (column: number): CellValue[] =>
    rows.map((row) => (row[column] === '' ? null : (row[column] ?? null)));
  function columnOf(name: string): number {
    if (!names.includes(name))
      throw cannotPlace(what, `there is no column ${name}. There are: ${names.join(', ')}.`);
    return names.indexOf(name);
  }
  const category = chart.category === undefined ? 0 : columnOf(chart.category);
  const hasFigures = (column: number): boolean =>
    cellsOf(column).some((cell) => typeof cell === 'number' || (cell && typeof cell === 'object'));
  const columns =
    chart.series?.map(columnOf) ??
    [...names.keys()].filter((column) => column !== category && hasFigures(column));
  const areDays = cellsOf(category).every(
    (cell) => typeof cell === 'string' && /^\d{4}-\d\d-\d\d$/.test(cell),
  );
  const categoryFormat = sheet.formats?.[category] ?? (areDays ? 'yyyy-mm-dd' : 'General');
  const series = columns.map((column) => ({ values: cellsOf(column) }));
  const fault = faultOf(chart, cellsOf(category), series);
  if (fault) throw cannotPlace(what, fault);

  /** With a copy of the values for programs that work nothing out. A formula has no value yet. */
  function reference(
    tag: string,
    kind: 'str' | 'num',
    column: number,
    first: number,
    cells: CellValue[],
  ): string {
    const place = (row: number): string => `$${letterOf(column)}$${row}`;
    const range = `'${sheetName.replaceAll("'", "''")}'!${place(first)}:${place(first + cells.length - 1)}`;
    const points = cells.map((cell, index) =>
      typeof cell === 'object' ? '' : `<c:pt idx="${index}"><c:v>${escaped(String(cell))}</c:v></c:pt>`,
    );
    return `<c:${tag}><c:${kind}Ref><c:f>${escaped(range)}</c:f><c:${kind}Cache>${set({ ptCount: cells.length })}${points.join('')}</c:${kind}Cache></c:${kind}Ref></c:${tag}>`;
  }
  const drawn = columns.map((column, index) => {
    const dot = `<c:marker>${set({ symbol: 'circle', size: 6 })}<c:spPr>${fill(index)}</c:spPr></c:marker>`;
    const slices = rows.map(
      (_, at) => `<c:dPt>${set({ idx: at, bubble3D: 0 })}<c:spPr>${fill(at)}</c:spPr></c:dPt>`,
    );
    const look = {
      column: `<c:spPr>${fill(index)}</c:spPr>${set({ invertIfNegative: 0 })}`,
      area: `<c:spPr>${fill(index)}</c:spPr>`,
      line: `<c:spPr><a:ln w="25400">${fill(index)}</a:ln></c:spPr>${dot}`,
      scatter: `<c:spPr><a:ln><a:noFill/></a:ln></c:spPr>${dot}`,
      pie: `${slices.join('')}<c:dLbls>${set({ dLblPos: 'outEnd', showLegendKey: 0, showVal: 0, showCatName: 0, showSerName: 0, showPercent: 1, showBubbleSize: 0 })}</c:dLbls>`,
    }[type === 'bar' ? 'column' : type];
    const data =
      type === 'scatter'
        ? reference('xVal', 'num', category, 2, cellsOf(category)) +
          reference('yVal', 'num', column, 2, cellsOf(column))
        : reference('cat', 'str', category, 2, cellsOf(category)) +
          reference('val', 'num', column, 2, cellsOf(column));
    const end = /line|scatter/.test(type) ? set({ smooth: 0 }) : '';
    return `<c:ser>${set({ idx: index, order: index })}${reference('tx', 'str', column, 1, [names[column] ?? ''])}${look}${data}${end}</c:ser>`;
  });
  const isBars = type === 'bar' || type === 'column';
  const grouping = chart.stacked ? 'stacked' : isBars ? 'clustered' : 'standard';
  const before =
    type === 'pie'
      ? ''
      : type === 'scatter'
        ? set({ scatterStyle: 'lineMarker' })
        : set({ ...(isBars && { barDir: type === 'bar' ? 'bar' : 'col' }), grouping });
  const after = isBars
    ? set({ gapWidth: 60, overlap: chart.stacked ? 100 : 0 })
    : type === 'line'
      ? set({ marker: 1 })
      : '';
  const [tag, hasAxes] = [`c:${isBars ? 'bar' : type}Chart`, type !== 'pie'];
  const plot = `<${tag}>${before}${set({ varyColors: hasAxes ? 0 : 1 })}${drawn.join('')}${after}${hasAxes ? set({ axId: 1 }) + set({ axId: 2 }) : ''}</${tag}>`;
  const legend =
    columns.length > 1 || !hasAxes ? `<c:legend>${set({ legendPos: 'b', overlay: 0 })}</c:legend>` : '';
  return `<c:chartSpace xmlns:c="${SCHEMAS}/chart" xmlns:a="${SCHEMAS}/main">${set({ roundedCorners: 0 })}<c:chart>${titleOf(chart.title, 1400)}${set({ autoTitleDeleted: 0 })}<c:plotArea>${plot}${hasAxes ? axesOf(chart, needsZero(chart, series), categoryFormat) : ''}</c:plotArea>${legend}${set({ plotVisOnly: 1, dispBlanksAs: 'gap' })}</c:chart></c:chartSpace>`;
}
