import { isTag, type Element, type ParentNode } from 'domhandler';
import { findAll, findOne, textContent } from 'domutils';

type Parent = ParentNode | undefined;

/** Programs choose their own namespace prefixes. */
export function localName(name: string): string {
  return name.slice(name.indexOf(':') + 1);
}

export const nameOf = (element: Element): string => localName(element.name);

/** At any depth. */
export function all(parent: Parent, name: string): Element[] {
  return findAll((element) => nameOf(element) === name, parent?.children ?? []);
}

/** At any depth. */
export function first(parent: Parent, name: string): Element | undefined {
  return findOne((element) => nameOf(element) === name, parent?.children ?? []) ?? undefined;
}

/** Of the forms that a file offers for one thing, only the first is taken. */
export function childrenOf(parent: Parent, name?: string): Element[] {
  return (parent?.children.filter(isTag) ?? [])
    .flatMap((element) =>
      nameOf(element) === 'AlternateContent' ? childrenOf(element.children.find(isTag)) : element,
    )
    .filter((element) => !name || nameOf(element) === name);
}

/** Follows a path of names, from child to child. */
export function child(parent: Parent, name: string, ...further: string[]): Element | undefined {
  const [found] = childrenOf(parent, name);
  return further.reduce((element: Element | undefined, next) => childrenOf(element, next)[0], found);
}

export function attribute(element: Element | undefined, name = 'val'): string | undefined {
  for (const key in element?.attribs) if (localName(key) === name) return element.attribs[key];
  return undefined;
}

export const isTrue = (value: string | undefined): boolean => /^(1|true|on)$/.test(value ?? '');

/** A switch such as `<w:b/>`, which is on unless its value says otherwise. */
export function isOn(element: Element | undefined): boolean {
  return element !== undefined && isTrue(attribute(element) ?? '1');
}

export const textOf = (element: Element | undefined): string => (element ? textContent(element) : '');
