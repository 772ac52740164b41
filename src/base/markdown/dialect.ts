import type { Nodes, Root } from 'mdast';
import remarkCjkFriendly from 'remark-cjk-friendly/parseOnly';
import remarkCjkStrikethrough from 'remark-cjk-friendly-gfm-strikethrough/parseOnly';
import remarkGfm from 'remark-gfm';
import type { PluggableList } from 'unified';
import { isDisplayed, remarkMaths } from './maths-syntax';

/** It has no width, and the parser takes it for a space, which ends an address. */
const ADDRESS_END = '\uFEFF';
const CJK = /[\u2E80-\uD7AF\uFF00-\uFFEF]/;
/** An address up to Chinese punctuation, or up to Chinese words that start no part of its path. */
const ADDRESS =
  /(?:https?:\/\/|www\.)[!-~]{0,500}?[a-z\d](?=[\u2E80-\uD7AF])|(?:https?:\/\/|www\.)[^\s<\u3001-\u303F\uFF00-\uFFEF“”‘’…—]{1,500}(?=[\u3001-\u303F\uFF00-\uFFEF“”‘’…—])/gi;

/** Chinese has no space after an address. Give the parser this, and `pluginsFor` takes the marks out again. */
export function endAddresses(text: string): string {
  return CJK.test(text) ? text.replace(ADDRESS, `$&${ADDRESS_END}`) : text;
}

function remarkTidy() {
  return function tidy(node: Nodes, file: { value: unknown }): void {
    if ('url' in node) node.url = node.url.replaceAll(ADDRESS_END, '');
    if ('value' in node) node.value = node.value.replaceAll(ADDRESS_END, '');
    if (node.type === 'inlineMath' && isDisplayed(node, String(file.value)))
      node.data = { ...node.data, hProperties: { className: ['language-math', 'math-display'] } };
    if (!('children' in node)) return;
    // A table's cell has no other way to break a line.
    (node as Root).children = node.children.map((child) =>
      child.type === 'html' && /^<br\s*\/?>$/i.test(child.value) ? { type: 'break' } : child,
    );
    for (const child of node.children) tidy(child, file);
  };
}

/** Whatever GFM adds has one of these marks. Text without them is spared setting up its extensions. */
export function mayUseGfm(text: string): boolean {
  return /[|~[@&\\]|www\.|:\/\/|:-|-:/i.test(text);
}

/** The parser reads to the end of the paragraph for each formula that is never closed. */
function mayHaveMaths(text: string): boolean {
  if (!/\$|\\[([]/.test(text)) return false;
  return text.split(/\\[([]/).length - text.split(/\\[)\]]/).length < 100;
}

/** The remark plugins that `text` can need. One tilde strikes nothing out, since it marks a range: 3~5. */
export function pluginsFor(text: string): PluggableList {
  const plugins: PluggableList = [];
  const [isCjk, hasMaths] = [CJK.test(text), mayHaveMaths(text)];
  if (mayUseGfm(text)) plugins.push([remarkGfm, { singleTilde: false }]);
  if (isCjk) plugins.push(remarkCjkFriendly);
  if (isCjk && text.includes('~~')) plugins.push([remarkCjkStrikethrough, { singleTilde: false }]);
  if (hasMaths) plugins.push(remarkMaths);
  if (isCjk || hasMaths || /<br/i.test(text)) plugins.push(remarkTidy);
  return plugins;
}
