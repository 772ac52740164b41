import { getResolvedPDFJS } from 'unpdf';
import { marker } from '@/core/documents/inline';
import type { Extra } from './lines';
import type { PdfPage } from './open';

/** In points. Anything smaller is a bullet, a rule or a texture. */
const MIN_EDGE = 12;
const MAX_MARKED = 12;
/** Lines that are curved or slanted. Fewer are the corners of a box. */
const MIN_STROKES = 24;
/** How many numbers follow each kind of step in a path: move, line, two kinds of curve, close. */
const STEP_LENGTHS = [2, 2, 6, 4, 0];

function strokesIn(path: ArrayLike<number>): number {
  let [strokes, x, y] = [0, 0, 0];
  for (let at = 0; at < path.length;) {
    const kind = path[at] ?? 4;
    at += 1 + (STEP_LENGTHS[kind] ?? 0);
    if (kind === 4) continue;
    const [toX = 0, toY = 0] = [path[at - 2], path[at - 1]];
    if (kind > 1 || (kind === 1 && Math.abs(toX - x) > 0.5 && Math.abs(toY - y) > 0.5)) strokes++;
    [x, y] = [toX, toY];
  }
  return strokes;
}

const areaOf = ([left = 0, bottom = 0, right = 0, top = 0]: number[]): number =>
  (right - left) * (top - bottom);

/** Markers for a page's pictures and drawings, and the share of the page that pictures cover. */
export async function figuresOf(page: PdfPage): Promise<{ extras: Extra[]; covered: number }> {
  const { OPS, Util, AnnotationMode } = await getResolvedPDFJS();
  const { fnArray, argsArray } = await page.getOperatorList({ annotationMode: AnnotationMode.DISABLE });
  const paints: number[] = [OPS.paintImageXObject, OPS.paintInlineImageXObject, OPS.paintImageMaskXObject];
  const saved: number[][] = [];
  let matrix = [1, 0, 0, 1, 0, 0];
  const boxOf = (corners: number[], into = [Infinity, Infinity, -Infinity, -Infinity]): number[] => {
    Util.axialAlignedBoundingBox(corners, matrix, into);
    return into;
  };
  const images: number[][] = [];
  let [strokes, drawing]: [number, number[] | undefined] = [0, undefined];
  fnArray.forEach((step, index) => {
    const given = argsArray[index];
    if (step === OPS.save || step === OPS.paintFormXObjectBegin) saved.push(matrix);
    if (step === OPS.restore || step === OPS.paintFormXObjectEnd) matrix = saved.pop() ?? matrix;
    if (step === OPS.transform) matrix = Util.transform(matrix, given);
    if (step === OPS.paintFormXObjectBegin && given[0]) matrix = Util.transform(matrix, given[0]);
    if (paints.includes(step)) images.push(boxOf([0, 0, 1, 1]));
    const drawn =
      step === OPS.constructPath && given[0] !== OPS.endPath && given[2] ? strokesIn(given[1][0] ?? []) : 0;
    if (drawn > 0) [strokes, drawing] = [strokes + drawn, boxOf(given[2], drawing)];
  });
  const large = images.filter(
    ([left = 0, bottom = 0, right = 0, top = 0]) => Math.min(right - left, top - bottom) >= MIN_EDGE,
  );
  const extras = large.slice(0, MAX_MARKED).map((box) => ({ box, text: marker('Image') }));
  if (images.length > extras.length)
    extras.push({ box: [0, 0, 0, 0], text: marker('Further images', String(images.length - extras.length)) });
  if (drawing && strokes >= MIN_STROKES) extras.push({ box: drawing, text: marker('Drawing') });
  return { extras, covered: images.reduce((sum, box) => sum + areaOf(box), 0) / areaOf(page.view) };
}
