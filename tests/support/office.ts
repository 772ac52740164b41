import { strToU8, zipSync } from 'fflate';
import { toMarkdown } from '@/core/documents/convert';

/** Parts by path. A part's relations are `[id, type, target]`, and a target with a scheme is outside the file. */
type Parts = Record<string, string | [xml: string, ...relations: [string, string, string][]]>;

const relationsXml = (relations: string[][]) =>
  `<Relationships>${relations
    .map(
      ([id, type, target = '']) =>
        `<Relationship Id="${id}" Type="x/${type}" Target="${target}"${target.includes(':') ? ' TargetMode="External"' : ''}/>`,
    )
    .join('')}</Relationships>`;

/** Reads an Office file made of these parts, of which the first is the main one. */
export function readOffice(name: string, parts: Parts) {
  const files = { '_rels/.rels': strToU8(relationsXml([['main', 'officeDocument', Object.keys(parts)[0]]])) };
  for (const [path, part] of Object.entries(parts)) {
    const [xml, ...relations] = typeof part === 'string' ? [part] : part;
    Object.assign(files, { [path]: strToU8(xml), [`_rels/${path}.rels`]: strToU8(relationsXml(relations)) });
  }
  return toMarkdown({ name, bytes: zipSync(files) });
}

const points = (tag: string, cache: string, values: unknown[]) =>
  `<c:${tag}><c:ref><c:${cache}>${values.map((value, index) => `<c:pt idx="${index}"><c:v>${String(value)}</c:v></c:pt>`).join('')}</c:${cache}></c:ref></c:${tag}>`;

export const CHART_PART = `<c:chartSpace><c:chart><c:title><c:tx><c:rich><a:p><a:r><a:t>Yield</a:t></a:r></a:p></c:rich></c:tx></c:title><c:plotArea><c:scatterChart><c:ser>${points('tx', 'strCache', ['Pears'])}${points('xVal', 'numCache', [1, 2])}${points('yVal', 'numCache', [0.1 + 0.2, 9])}</c:ser></c:scatterChart></c:plotArea></c:chart></c:chartSpace>`;
export const CHART_FRAME = '<a:graphic><a:graphicData><c:chart r:id="chart"/></a:graphicData></a:graphic>';
export const CHART_TEXT = '(Chart, scatter: Yield)\n\n|  | Pears |\n| --- | --- |\n| 1 | 0.3 |\n| 2 | 9 |';
