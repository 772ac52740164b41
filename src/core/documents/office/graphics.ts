import type { Element } from 'domhandler';
import { escapeText, link, marker } from '@/core/documents/inline';
import { joinBlocks, type Block } from '@/core/documents/lists';
import { gridTable, MERGED_LEFT, MERGED_UP } from '@/core/documents/table';
import { chartOf } from './chart';
import { drawingText } from './drawing-text';
import type { Part } from './parts';
import { all, attribute, child, childrenOf, first, isTrue, nameOf } from './xml';

/** What an author typed to describe a picture or a shape, and where a click on it leads. */
export function describedAs(what: string, shape: Element, part: Part): string {
  const about = first(shape, 'docPr') ?? first(shape, 'cNvPr');
  const text = marker(what, escapeText(about?.attribs.descr || about?.attribs.title || ''));
  const url = part.urlAt(child(about, 'hlinkClick'));
  return url ? link(text, url) : text;
}

function tableOf(table: Element, part: Part): string {
  const cellOf = (cell: Element): string => {
    if (isTrue(cell.attribs.vMerge)) return MERGED_UP;
    return isTrue(cell.attribs.hMerge) ? MERGED_LEFT : drawingText(child(cell, 'txBody'), part);
  };
  return gridTable(childrenOf(table, 'tr').map((row) => childrenOf(row, 'tc').map(cellOf)));
}

/** SmartArt, as the outline that it is typed in. */
function diagramOf(data: Part): string {
  const points = new Map(all(data.root, 'pt').map((point) => [point.attribs.modelId, point]));
  const links = all(data.root, 'cxn')
    .map(({ attribs }) => attribs)
    .filter(({ type = 'parOf' }) => type === 'parOf')
    .sort((a, b) => Number(a.srcOrd) - Number(b.srcOrd));
  const below = Map.groupBy(links, ({ srcId }) => srcId);
  function outline(id: string | undefined, level: number): Block[] {
    const point = points.get(id);
    if (!points.delete(id)) return [];
    const own = { text: drawingText(child(point, 't'), data), item: { level, label: '' } };
    return [own, ...(below.get(id) ?? []).flatMap(({ destId }) => outline(destId, level + 1))];
  }
  return `${marker('Diagram')}\n\n${joinBlocks([...points.keys()].flatMap((id) => outline(id, 0)))}`.trim();
}

/** The table, chart, diagram or embedded file in a frame. Anything else is marked as a drawing. */
export function frameOf(frame: Element, part: Part): string {
  const [content] = childrenOf(first(frame, 'graphicData'));
  const name = content && nameOf(content);
  if (content && name === 'tbl') return tableOf(content, part);
  if (name === 'oleObj') return marker('Embedded object', escapeText(attribute(content, 'progId') ?? ''));
  const chart = name === 'chart' && part.partAt(content);
  if (chart) {
    const notes = chart
      .related('chartUserShapes')
      .flatMap((shapes) => all(shapes.root, 'txBody').map((body) => drawingText(body, shapes)));
    return [chartOf(chart.root), ...notes.filter(Boolean).map((note) => marker('Text box', note))].join(
      '\n\n',
    );
  }
  const diagram = name === 'relIds' && part.partAt(content, 'dm');
  return diagram ? diagramOf(diagram) : describedAs(name === 'chart' ? 'Chart' : 'Drawing', frame, part);
}

function connectorOf(connector: Element, root: Part): string | undefined {
  const [from, to] = ['stCxn', 'endCxn'].map((end) => {
    const id = attribute(first(connector, end), 'id');
    const shape = id && all(root.root, 'sp').find((one) => attribute(first(one, 'cNvPr'), 'id') === id);
    return shape ? drawingText(child(shape, 'txBody'), root) : '';
  });
  const hasArrow = (end: string): boolean => (attribute(first(connector, end), 'type') ?? 'none') !== 'none';
  const sign = hasArrow('headEnd') ? (hasArrow('tailEnd') ? '↔' : '←') : hasArrow('tailEnd') ? '→' : '—';
  return from && to ? marker('Line', `${from} ${sign} ${to}`) : undefined;
}

/** The shapes of a slide or a sheet, in the order of their stacking. Those without text are counted at the end. */
export function shapesOf(
  tree: Element | undefined,
  part: Part,
  textOfShape: (shape: Element) => string,
): string[] {
  let plain = 0;
  function visit(shape: Element): string[] {
    switch (nameOf(shape)) {
      case 'grpSp':
      case 'twoCellAnchor':
      case 'oneCellAnchor':
      case 'absoluteAnchor':
        return childrenOf(shape).flatMap(visit);
      case 'sp': {
        const text = textOfShape(shape);
        if (child(shape, 'spPr', 'blipFill') && !text) return [describedAs('Image', shape, part)];
        if (text || first(shape, 'ph') || isTrue(attribute(first(shape, 'cNvSpPr'), 'txBox'))) return [text];
        if (attribute(first(shape, 'cNvPr'), 'descr')) return [describedAs('Shape', shape, part)];
        plain++;
        return [];
      }
      case 'cxnSp': {
        const line = connectorOf(shape, part);
        if (!line) plain++;
        return [line ?? ''];
      }
      case 'pic':
        return [
          describedAs(
            first(shape, 'videoFile') ? 'Video' : first(shape, 'audioFile') ? 'Sound' : 'Image',
            shape,
            part,
          ),
        ];
      case 'graphicFrame':
        return [frameOf(shape, part)];
      case 'contentPart':
        return [marker('Handwriting')];
      default:
        return [];
    }
  }
  const blocks = childrenOf(tree).flatMap(visit).filter(Boolean);
  return plain > 0 ? [...blocks, marker('Shapes without text', String(plain))] : blocks;
}
