import { expect, test } from 'vitest';
import { CHART_FRAME, CHART_PART, CHART_TEXT, readOffice } from '../../../support/office';

const r = (text: string, look = '') => `<w:r><w:rPr>${look}</w:rPr><w:t>${text}</w:t></w:r>`;
const p = (content: string, look = '') =>
  `<w:p><w:pPr>${look}</w:pPr>${content.startsWith('<') ? content : r(content)}</w:p>`;
const item = (text: string, list: number, level = 0) =>
  p(text, `<w:numPr><w:ilvl w:val="${level}"/><w:numId w:val="${list}"/></w:numPr>`);
const cell = (content: string, look = '') =>
  `<w:tc><w:tcPr>${look}</w:tcPr>${content.startsWith('<') ? content : p(content)}</w:tc>`;
const table = (...rows: string[]) => `<w:tbl>${rows.map((row) => `<w:tr>${row}</w:tr>`).join('')}</w:tbl>`;
const level = (at: number, start: number, format: string, text: string) =>
  `<w:lvl w:ilvl="${at}"><w:start w:val="${start}"/><w:numFmt w:val="${format}"/><w:lvlText w:val="${text}"/></w:lvl>`;
const edge = (type: string, data = '') => `<w:r><w:fldChar w:fldCharType="${type}">${data}</w:fldChar></w:r>`;
const code = (text: string) => `<w:r><w:instrText>${text}</w:instrText></w:r>`;
const m = (text: string) => `<m:r><m:t>${text}</m:t></m:r>`;
const box = `<w:txbxContent>${p('Note')}</w:txbxContent>`;

const NUMBERING = `<w:numbering>
  <w:abstractNum w:abstractNumId="1">${level(0, 7, 'decimal', '%1.')}${level(1, 1, 'lowerLetter', '%1(%2)')}</w:abstractNum>
  <w:abstractNum w:abstractNumId="2">${level(0, 10, 'chineseCountingThousand', '第%1条')}</w:abstractNum>
  <w:num w:numId="1"><w:abstractNumId w:val="1"/></w:num>
  <w:num w:numId="2"><w:abstractNumId w:val="2"/></w:num>
  <w:num w:numId="3"><w:abstractNumId w:val="1"/><w:lvlOverride w:ilvl="0"><w:startOverride w:val="1"/></w:lvlOverride></w:num>
</w:numbering>`;
const STYLES = `<w:styles>
  <w:style w:styleId="1"><w:name w:val="heading 1"/><w:pPr><w:outlineLvl w:val="0"/><w:numPr><w:numId w:val="2"/></w:numPr></w:pPr></w:style>
  <w:style w:styleId="Clause"><w:basedOn w:val="1"/></w:style>
  <w:style w:styleId="Up"><w:rPr><w:vertAlign w:val="superscript"/></w:rPr></w:style>
</w:styles>`;

const read = (body: string) =>
  readOffice('a.docx', {
    'document.xml': [
      `<w:document><w:body>${body}</w:body></w:document>`,
      ...['numbering', 'styles', 'footnotes', 'comments', 'header', 'chart'].map(
        (name): [string, string, string] => [name, name, `${name}.xml`],
      ),
      ['link', 'hyperlink', 'http://a.test/'],
    ],
    'numbering.xml': NUMBERING,
    'styles.xml': STYLES,
    'footnotes.xml': `<w:footnotes><w:footnote w:id="5">${p('Net')}</w:footnote></w:footnotes>`,
    'comments.xml': `<w:comments><w:comment w:id="5" w:author="Ann">${p('Too high')}</w:comment></w:comments>`,
    'header.xml': `<w:hdr>${p('Draft')}</w:hdr>`,
    'chart.xml': CHART_PART,
  });

test.each([
  [
    'a superscript',
    p(r('10') + r('6', '<w:vertAlign w:val="superscript"/>') + r(' m') + r('2', '<w:rStyle w:val="Up"/>')),
    '10⁶ m²',
  ],
  [
    'a word that is cut into runs',
    p(r('bo', '<w:b/>') + r('ld ', '<w:b/>') + r('not', '<w:b w:val="0"/>')),
    '**bold** not',
  ],
  [
    'a letter of the Symbol font',
    p(
      r('5 ') +
        r('m', '<w:rFonts w:ascii="Symbol"/>') +
        r('g') +
        '<w:r><w:sym w:font="Wingdings" w:char="F0FC"/></w:r>',
    ),
    '5 μg✓',
  ],
  [
    'a list that starts at 7 and resumes',
    item('a', 1) + item('b', 1, 1) + p('Aside') + item('c', 1) + item('d', 1, 1),
    '7. a\n   - 7(a) b\n\nAside\n\n8. c\n   - 8(a) d',
  ],
  ['a list that starts again', item('a', 1) + item('b', 3) + item('c', 3), '7. a\n1. b\n2. c'],
  [
    'numbered headings',
    p('总则', '<w:pStyle w:val="1"/>') + p('附则', '<w:pStyle w:val="Clause"/>'),
    '# 第十条 总则\n\n# 第十一条 附则',
  ],
  ['text that looks like a heading', p('# of seats'), '\\# of seats'],
  [
    'each value under its column',
    table(
      cell('A') + cell('B') + cell('C'),
      '<w:trPr><w:gridBefore w:val="1"/></w:trPr>' +
        cell(item('x', 1) + item('y', 1)) +
        cell('3', '<w:vMerge w:val="restart"/>'),
      `<w:sdt><w:sdtContent>${cell('wide', '<w:gridSpan w:val="2"/>')}</w:sdtContent></w:sdt>${cell('', '<w:vMerge/>')}`,
    ),
    '| A | B | C |\n| --- | --- | --- |\n|  | 7. x<br>8. y | 3 |\n| wide | ← | ↑ |',
  ],
  [
    'an equation',
    p(
      `<m:oMath><m:f><m:num><m:sSup><m:e>${m('x')}</m:e><m:sup>${m('2')}</m:sup></m:sSup></m:num><m:den>${m('5%')}</m:den></m:f></m:oMath>`,
    ),
    '\\(\\frac{x^{2}}{5\\%}\\)',
  ],
  [
    'tracked changes',
    p(
      `<w:del w:author="Ann"><w:r><w:delText>30</w:delText></w:r></w:del><w:ins w:author="Bo">${r('60')}</w:ins>`,
    ),
    '(Deleted by Ann: 30)(Inserted by Bo: 60)',
  ],
  [
    'a footnote and a comment',
    p(`${r('4,500')}<w:r><w:footnoteReference w:id="5"/><w:commentReference w:id="5"/></w:r>`),
    '4,500[^1] (Comment by Ann: Too high)\n\n[^1]: Net',
  ],
  [
    'a header',
    `${p('Text')}<w:sectPr><w:headerReference w:type="default" r:id="header"/></w:sectPr>`,
    '(Header: Draft)\n\nText',
  ],
  ['hidden text', p(r('Pay ') + r('twice', '<w:vanish/>')), 'Pay (Hidden: twice)'],
  [
    'links',
    p(
      `<w:hyperlink r:id="link">${r('a')}</w:hyperlink>${edge('begin')}${code('HYPERLINK "http://b.test/"')}${edge('separate')}${r('b')}${edge('end')}`,
    ),
    '[a](http://a.test/)[b](http://b.test/)',
  ],
  [
    'a ticked box',
    p(
      edge('begin', '<w:ffData><w:checkBox><w:checked/></w:checkBox></w:ffData>') +
        code('FORMCHECKBOX') +
        edge('end') +
        r(' Tea'),
    ),
    '☒ Tea',
  ],
  [
    'a text box, once',
    p(
      `<w:r><mc:AlternateContent><mc:Choice><w:drawing>${box}</w:drawing></mc:Choice><mc:Fallback><w:pict>${box}</w:pict></mc:Fallback></mc:AlternateContent></w:r>`,
    ),
    '(Text box: Note)',
  ],
  ['a chart', p(`<w:r><w:drawing>${CHART_FRAME}</w:drawing></w:r>`), CHART_TEXT],
  [
    'the place of an embedded file',
    p('<w:r><w:object><o:OLEObject ProgID="Excel.Sheet.12"/></w:object></w:r>'),
    '(Embedded object: Excel.Sheet.12)',
  ],
])('a DOCX keeps %s', async (_, body, markdown) => {
  expect(await read(body)).toBe(markdown);
});
