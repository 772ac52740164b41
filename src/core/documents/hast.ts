import type { Element, ElementContent, Root } from 'hast';

export type Parent = Root | Element;

export const text = (value: string): ElementContent => ({ type: 'text', value });

export function element(tagName: string, children: ElementContent[]): Element {
  return { type: 'element', tagName, properties: {}, children };
}

/** Markdown that is written out as it is. The element is one that counts as a part of a line. */
export function verbatim(markdown: string): Element {
  return { ...element('data', [text(markdown)]), properties: { dataVerbatim: true } };
}

/** The outermost elements of these names. */
export function within(parent: Parent, name: RegExp): Element[] {
  return parent.children.flatMap((child) =>
    child.type !== 'element' ? [] : name.test(child.tagName) ? [child] : within(child, name),
  );
}

export function textIn(node: ElementContent): string {
  if (node.type !== 'element') return node.type === 'text' ? node.value : '';
  return node.tagName === 'style' ? '' : node.children.map(textIn).join('');
}
