import { expect, test } from 'vitest';
import { htmlToMarkdown } from '@/core/documents/html';

const table = (...rows: string[]) => `<table>${rows.map((row) => `<tr>${row}</tr>`).join('')}</table>`;
const PRICES = table('<th>Fruit</th><th>Price</th>', '<td>Pear</td><td>3</td>');
const PRICES_TEXT = '| Fruit | Price |\n| - | - |\n| Pear | 3 |';

test.each([
  ['spaces at the ends of emphasis', '<p>You<i> will </i>go<b>&nbsp;</b>now</p>', 'You *will* go\u00a0now'],
  ['a query in a link', '<a href="http://a.test/?a=1&amp;b=2">R&amp;D</a>', '[R&D](http://a.test/?a=1&b=2)'],
  ['addresses in text', '<p>http://www.a.test or b@a.test</p>', 'http://www.a.test or b@a.test'],
  ['text that looks like an entity', '<p>Write &amp;lt; here</p>', 'Write \\&lt; here'],
  [
    'blocks in a cell',
    table(
      '<th>A</th><th>B</th>',
      '<td><p>one</p><p>two<br>three</p></td><td><ul><li>x</li><li>y</li></ul></td>',
    ),
    '| A | B |\n| - | - |\n| one<br>two<br>three | • x<br>• y |',
  ],
  ['a caption', PRICES.replace('<tr>', '<caption>In euros</caption><tr>'), `In euros\n\n${PRICES_TEXT}`],
  ['a table for layout', table(`<td><h2>Shop</h2></td><td>${PRICES}</td>`), `## Shop\n\n${PRICES_TEXT}`],
  [
    'a cell that spans far more columns than there are',
    PRICES.replace('</table>', '<tr><td colspan="99999">More</td></tr></table>'),
    `${PRICES_TEXT}\n| More | ← |`,
  ],
  [
    'a formula',
    '<p>Area <math><semantics><mi>r</mi><annotation>r^2</annotation></semantics></math></p>',
    'Area \\(r^2\\)',
  ],
  ['a formula with no source', '<math><mfrac><mn>1</mn><mn>2</mn></mfrac></math>', '\\(\\frac{1}{2}\\)'],
  [
    'raised and lowered text',
    '10<sup>6</sup> H<sub>2</sub>O x<sup>n</sup> 5<span style="vertical-align: super">2</span>',
    '10⁶ H₂O x^(n) 5²',
  ],
  ['a link to a footnote', '4,500<sup><a href="#n">1</a></sup>', '4,500^([1](#n))'],
  ['Chinese after emphasis', '<b>注意：</b>梨树', '**注意：**梨树'],
  ['a price that is struck out', '<span style="text-decoration:line-through">9</span> 7', '~~9~~ 7'],
  ['the numbers of a list', '<ol start="7"><li>a</li><li>b</li></ol>', '7. a\n8. b'],
  ['the letters of a list', '<ol type="a" start="2"><li>x</li><li value="5">y</li></ol>', '- b. x\n- e. y'],
  ['a list that counts down', '<ol reversed><li>x</li><li>y</li></ol>', '- 2: x\n- 1: y'],
  ['a reading aid', '<ruby>梨<rp>(</rp><rt>lí</rt><rp>)</rp></ruby>', '梨(lí)'],
  [
    'the words of a drawing',
    '<svg><title>Sales</title><text>10</text><text>25</text></svg><canvas></canvas>',
    '(Image: Sales 10 25)(Drawing)',
  ],
  ['a filled form', '<input type="checkbox" checked>Tea <input value="Ann">', '☒ Tea Ann'],
  [
    'each value under its column',
    table(
      '<td>A</td><td>B</td>',
      '<td rowspan="2">1</td><td>2</td>',
      `<td>${table('<td>x</td><td>y</td>')}</td>`,
    ),
    '| A | B |\n| - | - |\n| 1 | 2 |\n| ↑ | x \\| y \\| |',
  ],
])('HTML keeps %s', (_, html, markdown) => {
  expect(htmlToMarkdown(html).trim()).toBe(markdown);
});
