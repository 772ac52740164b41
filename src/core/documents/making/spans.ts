import type { Definition, Nodes, PhrasingContent, Root } from 'mdast';
import remarkParse from 'remark-parse';
import { unified } from 'unified';
import { endAddresses, pluginsFor } from '@/base/markdown/dialect';
import { printable } from './inputs';

export function parseMarkdown(markdown: string): Root {
  const source = endAddresses(printable(markdown));
  const processor = unified().use(remarkParse).use(pluginsFor(source));
  return processor.runSync(processor.parse(source), source) as Root;
}

export function descendants(node: Nodes): Nodes[] {
  return 'children' in node ? node.children.flatMap((child) => [child, ...descendants(child)]) : [];
}

export interface Look {
  bold?: boolean;
  italics?: boolean;
  strike?: boolean;
  underline?: boolean;
  superScript?: boolean;
  subScript?: boolean;
  isCode?: boolean;
  link?: string;
}

/** A part of a line: text with one look, or something else that stands in it. */
export type Span = Look &
  (
    | { kind: 'text'; text: string }
    | { kind: 'image'; url: string; alt: string }
    | { kind: 'formula'; tex: string }
    | { kind: 'note'; id: string }
  );

const TAGS: Record<string, keyof Look> = {
  b: 'bold',
  strong: 'bold',
  i: 'italics',
  em: 'italics',
  s: 'strike',
  del: 'strike',
  u: 'underline',
  sup: 'superScript',
  sub: 'subScript',
  code: 'isCode',
};

/** Tags of `TAGS` format their text. Any other, such as the `<T>` of a type, is text itself. */
export function spansOf(nodes: PhrasingContent[], definitions: Definition[], outer: Look = {}): Span[] {
  let look = outer;
  const text = (value: string, more?: Look): Span[] => [
    { ...look, ...more, kind: 'text', text: printable(value) },
  ];
  const urlOf = (id: string): string => definitions.find(({ identifier }) => identifier === id)?.url ?? '';
  return nodes.flatMap((node): Span[] => {
    const inside = (more: Look): Span[] =>
      'children' in node ? spansOf(node.children, definitions, { ...look, ...more }) : [];
    switch (node.type) {
      case 'strong':
        return inside({ bold: true });
      case 'emphasis':
        return inside({ italics: true });
      case 'delete':
        return inside({ strike: true });
      case 'inlineCode':
        return text(node.value, { isCode: true });
      case 'break':
        return text('\n');
      case 'link':
      case 'linkReference': {
        const url = node.type === 'link' ? node.url : urlOf(node.identifier);
        return inside(/^(https?|mailto):/i.test(url) ? { link: url } : {});
      }
      case 'image':
      case 'imageReference':
        return [
          {
            kind: 'image',
            url: node.type === 'image' ? node.url : urlOf(node.identifier),
            alt: node.alt ?? '',
          },
        ];
      case 'inlineMath':
        return [{ kind: 'formula', tex: node.value }];
      case 'footnoteReference':
        return [{ kind: 'note', id: node.identifier }];
      case 'html': {
        const [, closes, tag = ''] = /^<(\/?)(\w+)>$/.exec(node.value.toLowerCase()) ?? [];
        if (!Object.hasOwn(TAGS, tag)) return text(node.value);
        look = { ...look, [TAGS[tag] ?? '']: !closes };
        return [];
      }
      default:
        return text('value' in node ? node.value : '');
    }
  });
}

export function plainOf(spans: Span[]): string {
  return spans
    .map((span) => (span.kind === 'text' ? span.text : span.kind === 'formula' ? span.tex : ''))
    .join('');
}
