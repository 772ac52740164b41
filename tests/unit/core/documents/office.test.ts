import { expect, test } from 'vitest';
import { CHART_FRAME, CHART_PART, CHART_TEXT, readOffice } from '../../../support/office';

const text = (place: string, value: string, style = 0) =>
  `<c r="${place}" s="${style}" t="inlineStr"><is><t>${value}</t></is></c>`;

test('a sheet keeps merges, comments, links, hidden cells, raised and struck text, and its chart', async () => {
  const markdown = await readOffice('a.xlsx', {
    'book.xml': [
      '<workbook><sheets><sheet name="S" r:id="s"/></sheets></workbook>',
      ['s', 'worksheet', 'Sheet.xml'],
      ['t', 'styles', 'styles.xml'],
    ],
    'styles.xml':
      '<styleSheet><fonts><font/><font><strike/></font></fonts><cellXfs><xf fontId="0"/><xf fontId="1"/></cellXfs></styleSheet>',
    'sheet.xml': [
      `<worksheet><cols><col min="3" max="3" hidden="1"/></cols><sheetData>
        <row r="1">${text('A1', 'Farm')}<c r="B1" t="inlineStr"><is><r><t>m</t></r><r><rPr><vertAlign val="superscript"/></rPr><t>2</t></r></is></c>${text('C1', 'Cost')}</row>
        <row r="2">${text('A2', 'East')}${text('B2', '40', 1)}</row>
        <row r="3" hidden="1"><c r="B3"><v>7</v></c><c r="C3"><f t="shared"/></c></row>
      </sheetData><mergeCells><mergeCell ref="A2:A3"/></mergeCells><hyperlinks><hyperlink ref="A2" r:id="l"/></hyperlinks></worksheet>`,
      ['l', 'hyperlink', 'http://a.test/'],
      ['c', 'comments', 'comments.xml'],
      ['d', 'drawing', 'drawing.xml'],
    ],
    'comments.xml':
      '<comments><author>Ann</author><comment ref="C2" authorId="0"><text><t>Ask</t></text></comment></comments>',
    'drawing.xml': [
      `<wsDr><twoCellAnchor><graphicFrame>${CHART_FRAME}</graphicFrame></twoCellAnchor></wsDr>`,
      ['chart', 'chart', 'chart.xml'],
    ],
    'chart.xml': CHART_PART,
  });
  expect(markdown).toBe(`## Sheet: S

| Farm | m² | Cost (Hidden column) |
| --- | --- | --- |
| [East](http://a.test/) | ~~40~~ | (Comment by Ann: Ask) |
| ↑ | (Hidden row) 7 | =… |

${CHART_TEXT}`);
});

const line = (words: string, look = '') => `<a:p><a:pPr>${look}</a:pPr><a:r><a:t>${words}</a:t></a:r></a:p>`;
const shape = (id: number, lines: string) =>
  `<p:sp><p:cNvPr id="${id}"/><p:txBody>${lines}</p:txBody></p:sp>`;
const SEVENTH = '<a:buAutoNum type="arabicPeriod" startAt="7"/>';

test('a slide keeps its numbers, exponents, arrows, diagram, comments and what its layout shows', async () => {
  const markdown = await readOffice('a.pptx', {
    'deck.xml': [
      '<p:presentation><p:sldIdLst><p:sldId id="1" r:id="s"/></p:sldIdLst></p:presentation>',
      ['s', 'slide', 'slide.xml'],
      ['a', 'commentAuthors', 'authors.xml'],
    ],
    'authors.xml': '<p:cmAuthorLst><p:cmAuthor id="0" name="Ann"/></p:cmAuthorLst>',
    'slide.xml': [
      `<p:sld show="0"><p:spTree>${shape(1, line('a', SEVENTH) + line('b', SEVENTH))}${shape(2, line('Farm'))}
        ${shape(3, '<a:p><a:r><a:t>10</a:t></a:r><a:r><a:rPr baseline="30000"/><a:t>6</a:t></a:r></a:p>')}
        <p:cxnSp><a:stCxn id="2"/><a:endCxn id="3"/><a:tailEnd type="arrow"/></p:cxnSp>${shape(4, '')}
        <p:graphicFrame><a:graphicData><dgm:relIds r:dm="d"/></a:graphicData></p:graphicFrame>
      </p:spTree></p:sld>`,
      ['d', 'diagramData', 'data.xml'],
      ['c', 'comments', 'comments.xml'],
      ['l', 'slideLayout', 'layout.xml'],
    ],
    'data.xml': `<dgm:dataModel><dgm:pt modelId="1"><dgm:t>${line('Boss')}</dgm:t></dgm:pt><dgm:pt modelId="2"><dgm:t>${line('Staff')}</dgm:t></dgm:pt><dgm:cxn srcId="1" destId="2"/></dgm:dataModel>`,
    'comments.xml': '<p:cmLst><p:cm authorId="0"><p:text>Why?</p:text></p:cm></p:cmLst>',
    'layout.xml': `<p:sldLayout><p:spTree>${shape(1, line('Confidential'))}</p:spTree></p:sldLayout>`,
  });
  expect(markdown.split('\n\n')).toEqual([
    '## Slide 1 (hidden)',
    '7. a\n8. b',
    'Farm',
    '10⁶',
    '(Line: Farm → 10⁶)',
    '(Diagram)',
    '- Boss\n  - Staff',
    '(Shapes without text: 1)',
    '(On every slide of this layout: Confidential)',
    '(Comment by Ann: Why?)',
  ]);
});
