import { createElement } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import ReactMarkdown from 'react-markdown';
import { expect, test } from 'vitest';
import { endAddresses, pluginsFor } from '@/base/markdown/dialect';
import { splitBlocks } from '@/kit/markdown/blocks';
import { fileAt, mayNameFile, remarkFilePaths } from '@/kit/markdown/file-references';

function html(text: string) {
  const remarkPlugins = [...pluginsFor(text), ...(mayNameFile(text) ? [remarkFilePaths] : [])];
  return renderToStaticMarkup(createElement(ReactMarkdown, { remarkPlugins }, endAddresses(text)))
    .replace(/<code class="language-math math-(\w+)">([^<]*)<\/code>/g, '{$1 $2}')
    .replace(/<\/?(p|pre)>/g, '');
}
const link = (url: string, text = url) => `<a href="${encodeURI(url)}">${text}</a>`;

test.each([
  ['**注意：**梨树', '<strong>注意：</strong>梨树'],
  ['叫做*“梨”*的', '叫做<em>“梨”</em>的'],
  ['3~5天，每箱20~30元', '3~5天，每箱20~30元'],
  ['~~旧价。~~新价', '<del>旧价。</del>新价'],
  [
    '见https://a.test/x，**然后**看https://b.test。',
    `见${link('https://a.test/x')}，<strong>然后</strong>看${link('https://b.test')}。`,
  ],
  ['访问https://a.test获取', `访问${link('https://a.test')}获取`],
  ['（https://a.test/wiki/梨树）', `（${link('https://a.test/wiki/梨树')}）`],
  [
    '[梨](https://a.test/a梨，b) `http://a.test，`',
    `${link('https://a.test/a梨，b', '梨')} <code>http://a.test，</code>`,
  ],
  ['So \\(a_1 * b_1 * c\\) and $x^2$.', 'So {inline a_1 * b_1 * c} and {inline x^2}.'],
  ['面积为$\\pi r^2$，对', '面积为{inline \\pi r^2}，对'],
  ['\\[x=1\\] and *more*\n\nEnd', '{display x=1} and <em>more</em>\nEnd'],
  ['$$x=1$$ holds', '{display x=1} holds'],
  ['\\[\na\n- b\n=\nc\n\\]\nEnd', '{display a\n- b\n=\nc}\nEnd'],
  ['$$\n\\{a\\}\n$$', '{display \\{a\\}}'],
  ['$12 or **$30**, $5-$8, $HOME/$USER', '$12 or <strong>$30</strong>, $5-$8, $HOME/$USER'],
  ['售价5$，或8$。', '售价5$，或8$。'],
  ['\\[1\\] Smith, `\\(a\\)`', '[1] Smith, <code>\\(a\\)</code>'],
  ['a<br>b <i>', 'a<br/>\nb &lt;i&gt;'],
  [
    'In src/a.ts:12, `b.py` and/or 1.5:3',
    `In ${link('./src/a.ts:12', 'src/a.ts:12')}, ${link('./b.py', '<code>b.py</code>')} and/or 1.5:3`,
  ],
])('%j is shown as it was meant', (text, expected) => {
  expect(html(text)).toBe(expected);
});

test('a formula with an empty line stays in one block', () => {
  expect(splitBlocks('$$\na\n\nb\n$$\n\nEnd')).toMatchObject([{ text: '$$\na\n\nb\n$$' }, { text: 'End' }]);
});

test.each([
  ['./src/a.ts:12:5', { path: './src/a.ts', line: 12 }],
  ['a%20b+c.md#L3-L9', { path: 'a b+c.md', line: 3 }],
  ['100%.md#intro', { path: '100%.md' }],
  ['//a.test/x.png', null],
  ['https://a.test:80', null],
  ['#/settings', null],
])('the link %s names %j', (href, file) => {
  expect(fileAt(href)).toEqual(file);
});
