import { toBase64 } from '@exodus/bytes/base64.js';
import type PptxGenJS from 'pptxgenjs';
import {
  colourAt,
  fitted,
  needsZero,
  seriesOf,
  titleOf,
  type Picture,
} from '@/core/documents/making/figures';
import type { Chart } from '@/core/documents/making/inputs';

/** In inches. */
export interface Box {
  x: number;
  y: number;
  w: number;
  h: number;
}

const PIXELS_AN_INCH = 96;
/** A slide is seen from afar, so a picture may be larger than on a screen. */
const MAX_ENLARGEMENT = 2;

export function placePicture(slide: PptxGenJS.Slide, picture: Picture, altText: string, box: Box): void {
  const { width: w, height: h } = fitted(picture, box.w, box.h, MAX_ENLARGEMENT / PIXELS_AN_INCH);
  const data = `image/${picture.type.replace('jpg', 'jpeg')};base64,${toBase64(picture.bytes)}`;
  slide.addImage({ data, altText, w, h, x: box.x + (box.w - w) / 2, y: box.y + (box.h - h) / 2 });
}

export function placeChart(
  slide: PptxGenJS.Slide,
  chart: Chart,
  { ink, line }: { ink: string; line: string },
  box: Box,
): void {
  const { categories, series } = seriesOf(chart);
  const { type } = chart;
  const title = titleOf(chart, series);
  const data =
    type === 'scatter'
      ? [{ name: String(chart.rows[0]?.[0] ?? ''), values: categories }, ...series]
      : series.map((one) => ({ ...one, labels: categories.map(String) }));
  const isPie = type === 'pie';
  slide.addChart(type === 'column' ? 'bar' : type, data, {
    ...box,
    altText: title,
    barDir: type === 'bar' ? 'bar' : 'col',
    ...(chart.stacked && { barGrouping: 'stacked' }),
    barGapWidthPct: 60,
    chartColors: (isPie ? categories : series).map((_, index) => colourAt(index)),
    ...(type === 'scatter' && {
      lineSize: 0,
      lineDataSymbolSize: 9,
      catGridLine: { color: line, size: 0.75 },
    }),
    displayBlanksAs: 'gap',
    showTitle: Boolean(title),
    title,
    titleColor: ink,
    titleFontSize: 16,
    showLegend: isPie || series.length > 1,
    legendPos: 'b',
    legendColor: ink,
    legendFontSize: 13,
    showPercent: isPie,
    dataLabelFontSize: 14,
    ...(type === 'bar' && { catAxisOrientation: 'maxMin' as 'minMax', valAxisLabelPos: 'high' }),
    catAxisLabelPos: 'low',
    catAxisLabelColor: ink,
    catAxisLabelFontSize: 13,
    showCatAxisTitle: Boolean(chart.x_title),
    catAxisTitle: chart.x_title,
    catAxisTitleColor: ink,
    catAxisTitleFontSize: 13,
    valAxisLabelColor: ink,
    valAxisLabelFontSize: 13,
    valAxisMinVal: needsZero(chart, series) ? 0 : undefined,
    valGridLine: { color: line, size: 0.75 },
    showValAxisTitle: Boolean(chart.y_title),
    valAxisTitle: chart.y_title,
    valAxisTitleColor: ink,
    valAxisTitleFontSize: 13,
  });
}
