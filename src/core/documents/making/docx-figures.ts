import { ImageRun, Math as Equation, type ParagraphChild } from 'docx';
import type { Code } from 'mdast';
import { z } from 'zod';
import { parseArguments } from '@/core/operations/call-request';
import {
  cannotPlace,
  colourAt,
  fitted,
  needsZero,
  seriesOf,
  titleOf,
  type Picture,
  type Pictures,
} from './figures';
import { chartInput, type Chart } from './inputs';

/** In CSS pixels: the width of the text, and most of a page's height. */
export const ROOM = { width: 600, height: 760 };

export function pictureRun(
  picture: Picture,
  alt: string,
  width = ROOM.width,
  height = ROOM.height,
): ParagraphChild {
  const altText = { name: 'Picture', description: alt, title: '' };
  return new ImageRun({
    type: picture.type,
    data: picture.bytes,
    transformation: fitted(picture, width, height),
    altText,
  });
}

async function chartRun(chart: Chart): Promise<ParagraphChild> {
  const { ChartRun } = await import('docx/charts');
  const { categories, series } = seriesOf(chart);
  const { type } = chart;
  const title = titleOf(chart, series);
  const legend = series.length > 1 || type === 'pie' ? ({ position: 'bottom' } as const) : (false as const);
  const common = { title, legend, transformation: { width: ROOM.width, height: 340 } };
  const coloured = series.map((one, index) => ({ ...one, color: colourAt(index) }));
  if (type === 'pie') {
    const colors = categories.map((_, index) => colourAt(index));
    return new ChartRun({
      ...common,
      type,
      categories,
      series: series.map((one) => ({ ...one, colors })),
      dataLabels: { percentage: true, position: 'outsideEnd' },
    });
  }
  const [across, up] = [
    { title: chart.x_title },
    { title: chart.y_title, minimum: needsZero(chart, series) ? 0 : undefined },
  ];
  if (type === 'scatter') {
    const pointed = coloured.map(({ values, ...one }) => ({
      ...one,
      points: values.flatMap((y, index) => (y === null ? [] : { x: Number(categories[index]), y })),
    }));
    return new ChartRun({ ...common, type, series: pointed, xAxis: across, yAxis: up });
  }
  return new ChartRun({
    ...common,
    type,
    categories: categories.map(String),
    // A value between two gaps has no line to show it.
    series:
      type === 'line'
        ? coloured.map((one) => ({ ...one, markers: one.values.length <= 30 || one.values.includes(null) }))
        : coloured,
    stacking: chart.stacked ? 'stacked' : 'none',
    categoryAxis: { ...across, reverseOrder: type === 'bar' },
    valueAxis: up,
  });
}

export async function equationRun(tex: string): Promise<ParagraphChild> {
  const { latexToMath } = await import('docx/math');
  try {
    return new Equation({ children: latexToMath(tex) });
  } catch (error) {
    throw cannotPlace(`The formula ${tex}`, (error as Error).message);
  }
}

/** What a fenced block stands for, or nothing if it is code. */
export async function figureOf(
  { lang, value }: Code,
  pictures: Pictures,
): Promise<ParagraphChild | undefined> {
  const language = lang?.toLowerCase();
  if (language === 'math') return equationRun(value);
  if (language === 'mermaid')
    return pictureRun(
      await pictures.ofMermaid(value),
      'Diagram',
      ROOM.width,
      /^\s*(pie|xychart)/.test(value) ? 360 : ROOM.height,
    );
  if (language === 'architecture')
    throw cannotPlace('An architecture block', 'draw it as a mermaid flowchart.');
  if (language !== 'chart') return undefined;
  const parsed = chartInput.safeParse(parseArguments(value));
  if (!parsed.success)
    throw cannotPlace(
      'A chart block',
      `it must be JSON with type and rows. ${z.prettifyError(parsed.error)}`,
    );
  return chartRun(parsed.data);
}
