import { expect, test } from 'vitest';
import { htmlToMarkdown } from '@/core/documents/html';
import { pageToMarkdown } from '@/features/web/engine/readable';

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
    '| A | B |\n| - | - |\n| one two three | • x • y |',
  ],
  ['a caption', PRICES.replace('<tr>', '<caption>In euros</caption><tr>'), `In euros\n\n${PRICES_TEXT}`],
  ['a table for layout', table(`<td><h2>Shop</h2></td><td>${PRICES}</td>`), `## Shop\n\n${PRICES_TEXT}`],
  [
    'a cell that spans far more columns than there are',
    PRICES.replace('</table>', '<tr><td colspan="99999">More</td></tr></table>'),
    `${PRICES_TEXT}\n| More | |`,
  ],
  [
    'a formula',
    '<p>Area <math><semantics><mi>r</mi><annotation>r^2</annotation></semantics></math></p>',
    'Area r^2',
  ],
])('a file and a web page give the same Markdown for %s', (_, html, markdown) => {
  expect(htmlToMarkdown(html).trim()).toBe(markdown);
  expect(pageToMarkdown(html, 'http://a.test/')).toBe(markdown);
});
