import type { Element } from 'domhandler';
import { runsToMarkdown, type Run } from '@/core/documents/inline';
import type { Part } from './parts';
import { asDrawn } from './symbols';
import { attribute, child, childrenOf, first, isOn, textOf } from './xml';

const CHINESE_DATE = 'yyyy"年"m"月"d"日"';

/** Formats that a file names by number alone. 14 and 22 follow the reader's region, so they get the unambiguous order. */
const BUILT_IN: [ids: number[], pattern: string][] = [
  [[1], '0'],
  [[2], '0.00'],
  [[3], '#,##0'],
  [[4], '#,##0.00'],
  [[9], '0%'],
  [[10], '0.00%'],
  [[11], '0.00E+00'],
  [[12], '# ?/?'],
  [[13], '# ??/??'],
  [[14], 'yyyy-mm-dd'],
  [[15], 'd-mmm-yy'],
  [[16], 'd-mmm'],
  [[17], 'mmm-yy'],
  [[18], 'h:mm AM/PM'],
  [[19], 'h:mm:ss AM/PM'],
  [[20], 'h:mm'],
  [[21], 'h:mm:ss'],
  [[22], 'yyyy-mm-dd h:mm'],
  [[27, 36, 50, 52, 57], 'yyyy"年"m"月"'],
  [[28, 29, 51, 53, 54, 58], 'm"月"d"日"'],
  [[30], 'm-d-yy'],
  [[31], CHINESE_DATE],
  [[32, 34, 55], 'h"时"mm"分"'],
  [[33, 35, 56], 'h"时"mm"分"ss"秒"'],
  [[5, 6, 37, 38, 41, 42], '#,##0;(#,##0)'],
  [[7, 8, 39, 40, 43, 44], '#,##0.00;(#,##0.00)'],
  [[45], 'mm:ss'],
  [[46], '[h]:mm:ss'],
  [[47], 'mm:ss.0'],
  [[48], '##0.0E+0'],
];

export interface CellStyle {
  pattern: string;
  font?: Element;
}

/** By the index that a cell names. */
export function cellStylesOf(styles: Part | undefined): CellStyle[] {
  const list = (name: string): Element[] => childrenOf(first(styles?.root, name));
  const own = new Map(list('numFmts').map(({ attribs }) => [attribs.numFmtId, attribs.formatCode]));
  const fonts = list('fonts');
  return list('cellXfs').map(({ attribs: { numFmtId, fontId } }) => ({
    pattern: own.get(numFmtId) ?? BUILT_IN.find(([ids]) => ids.includes(Number(numFmtId)))?.[1] ?? 'General',
    font: fonts[Number(fontId)],
  }));
}

/** Of a font, only what changes the meaning of the text is kept. */
export function lookOf(font: Element | undefined): Omit<Run, 'text'> & { font?: string } {
  const position = attribute(child(font, 'vertAlign'));
  return {
    struck: isOn(child(font, 'strike')),
    script: position === 'superscript' ? 'super' : position === 'subscript' ? 'sub' : undefined,
    font: attribute(child(font, 'name') ?? child(font, 'rFont')),
  };
}

/** A string is plain, and looks as its cell does, or has runs with looks of their own. */
export type CellText = string | { markdown: string };

export function unescaped(text: string): string {
  return text.replace(/_x([\dA-F]{4})_/gi, (_, code: string) => String.fromCharCode(parseInt(code, 16)));
}

/** Without the phonetic guides. */
export function cellTextOf(item: Element | undefined): CellText {
  const plain = unescaped(textOf(child(item, 't')));
  const runs = childrenOf(item, 'r').map((run): Run => {
    const look = lookOf(child(run, 'rPr'));
    return { ...look, text: asDrawn(unescaped(textOf(child(run, 't'))), look.font) };
  });
  return runs.length > 0 ? { markdown: runsToMarkdown([{ text: plain }, ...runs]) } : plain;
}
