import type { Emphasis, Root, Strong } from 'mdast';
import type { InlineMath } from 'mdast-util-math';
import rehypeParse from 'rehype-parse';
import rehypeRemark from 'rehype-remark';
import remarkGfm from 'remark-gfm';
import remarkStringify from 'remark-stringify';
import { unified } from 'unified';
import { textIn } from './hast';
import { tidyHtml } from './tidy-html';

const processor = unified()
  .use(rehypeParse)
  .use(() => tidyHtml)
  .use(rehypeRemark, {
    nodeHandlers: { comment: () => undefined },
    handlers: {
      data: (state, node) =>
        node.properties.dataVerbatim ? { type: 'inlineMath', value: textIn(node) } : state.all(node),
      img(_, { properties }) {
        const alt = String(properties.alt ?? '').trim();
        const url = String(properties.src ?? '');
        // An embedded picture would be pages of base64.
        if (url && !url.startsWith('data:')) return { type: 'image', url, alt };
        return { type: 'text', value: alt ? `(Image: ${alt})` : '(Image)' };
      },
    },
  })
  .use(remarkGfm, { tablePipeAlign: false })
  .use(remarkStringify, {
    bullet: '-',
    rule: '-',
    handlers: {
      // Of the nodes that can stand inside a line, this one is free to carry verbatim text.
      inlineMath: ({ value }: InlineMath) => value,
      // The library's own would turn the letter after `**注意：**` into a character reference.
      strong: (node: Strong, _, state, info) => `**${state.containerPhrasing(node, info)}**`,
      emphasis: (node: Emphasis, _, state, info) => `*${state.containerPhrasing(node, info)}*`,
      // The model uses an address as it is written, so `http://a.test/?b&c` must not become `http\://a.test/?b\&c`.
      root(root: Root, _, state, info) {
        state.unsafe = state.unsafe.filter(
          ({ character, atBreak }) => atBreak || !'&:.@'.includes(character),
        );
        state.unsafe.push({ character: '&', after: '#?\\w+;', inConstruct: 'phrasing' });
        return state.containerFlow(root, info);
      },
    },
  });

/** What a reader of the page would see: no script, style or comment. */
export function htmlToMarkdown(html: string): string {
  return String(processor.processSync(html));
}
