import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import type { Bytes } from '@/base/entries';

const SCHEMAS = 'http://schemas.openxmlformats.org';
const RELATIONS = `${SCHEMAS}/officeDocument/2006/relationships`;
const TYPES = 'application/vnd.openxmlformats-officedocument';
const NO_RELATIONS = `<Relationships xmlns="${SCHEMAS}/package/2006/relationships"></Relationships>`;
/** A chart's size in English Metric Units, and the rows from the top of one to the top of the next. */
const SIZE = 'cx="5760000" cy="3240000"';
const ROWS_APART = 22;

export interface SheetCharts {
  /** The XML of each. */
  charts: string[];
  /** The first column that is free, from 0. */
  column: number;
}

function anchorOf(index: number, column: number): string {
  return `<xdr:oneCellAnchor><xdr:from><xdr:col>${column}</xdr:col><xdr:colOff>0</xdr:colOff><xdr:row>${1 + index * ROWS_APART}</xdr:row><xdr:rowOff>0</xdr:rowOff></xdr:from><xdr:ext ${SIZE}/><xdr:graphicFrame><xdr:nvGraphicFramePr><xdr:cNvPr id="${index + 2}" name="Chart ${index + 1}"/><xdr:cNvGraphicFramePr/></xdr:nvGraphicFramePr><xdr:xfrm><a:off x="0" y="0"/><a:ext ${SIZE}/></xdr:xfrm><a:graphic><a:graphicData uri="${SCHEMAS}/drawingml/2006/chart"><c:chart xmlns:c="${SCHEMAS}/drawingml/2006/chart" xmlns:r="${RELATIONS}" r:id="chart${index}"/></a:graphicData></a:graphic></xdr:graphicFrame><xdr:clientData/></xdr:oneCellAnchor>`;
}

/** Puts charts beside the rows of each sheet. The library that writes the workbook has none. */
export function withCharts(workbook: Bytes, sheets: SheetCharts[]): Bytes {
  const files = unzipSync(workbook);
  /** Adds a last child to a part's root. */
  function append(path: string, xml: string): void {
    const old = files[path] ? strFromU8(files[path]) : NO_RELATIONS;
    const opened = old.trimEnd().replace(/<(\w+)([^<>]*)\/>$/, '<$1$2></$1>');
    files[path] = strToU8(opened.replace(/<\/\w+>$/, (end) => xml + end));
  }
  function add(from: string, id: string, kind: 'drawing' | 'chart', path: string, xml: string): void {
    files[path] = strToU8(`<?xml version="1.0" encoding="UTF-8" standalone="yes"?>${xml}`);
    append(
      '[Content_Types].xml',
      `<Override PartName="/${path}" ContentType="${TYPES}.${kind === 'chart' ? 'drawingml.chart' : 'drawing'}+xml"/>`,
    );
    append(
      from.replace(/[^/]+$/, '_rels/$&.rels'),
      `<Relationship Id="${id}" Type="${RELATIONS}/${kind}" Target="${path.replace('xl', '..')}"/>`,
    );
  }
  sheets.forEach(({ charts, column }, at) => {
    if (charts.length === 0) return;
    const [sheet, drawing] = [`xl/worksheets/sheet${at + 1}.xml`, `xl/drawings/drawing${at + 1}.xml`];
    const anchors = charts.map((_, index) => anchorOf(index, column)).join('');
    add(
      sheet,
      'charts',
      'drawing',
      drawing,
      `<xdr:wsDr xmlns:xdr="${SCHEMAS}/drawingml/2006/spreadsheetDrawing" xmlns:a="${SCHEMAS}/drawingml/2006/main">${anchors}</xdr:wsDr>`,
    );
    append(sheet, `<drawing xmlns:r="${RELATIONS}" r:id="charts"/>`);
    charts.forEach((xml, index) =>
      add(drawing, `chart${index}`, 'chart', `xl/charts/chart${at + 1}-${index + 1}.xml`, xml),
    );
  });
  return zipSync(files);
}
