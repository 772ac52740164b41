import type { Element, ParentNode } from 'domhandler';
import { all, attribute, child } from '@/core/documents/office/xml';

/** Gives a style and those that it is based on, the nearest first. */
export type Styles = (id: string | undefined) => Element[];

export function stylesOf(root: ParentNode | undefined): Styles {
  const byId = new Map(all(root, 'style').map((style) => [attribute(style, 'styleId'), style]));
  return (id) => {
    const chain: Element[] = [];
    let style = id === undefined ? undefined : byId.get(id);
    while (style && !chain.includes(style)) {
      chain.push(style);
      const base = attribute(child(style, 'basedOn'));
      style = base === undefined ? undefined : byId.get(base);
    }
    return chain;
  };
}

/** A property from the nearest of `holders` that has it. */
export function inherited(holders: Element[], name: string, ...further: string[]): Element | undefined {
  for (const holder of holders) {
    const found = child(holder, name, ...further);
    if (found) return found;
  }
  return undefined;
}
