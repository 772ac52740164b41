import { createElement, Suspense, type ComponentType, type ReactElement } from 'react';

/**
 * The places where one feature shows what others put there, each with the props that it hands over. Whoever owns
 * the place adds it here, from its `contract.ts`.
 */
export interface Slots {}

/** The lists that features add to, such as routes or the tabs of a chat's panel, each with the type of an item. */
export interface Lists {}

/** What a feature gives the page, from its `ui/register.ts`. That file is part of the first screen: load the rest lazily. */
export interface PageFeature {
  slots?: { [Name in keyof Slots]?: ComponentType<Slots[Name]> };
  lists?: { [Name in keyof Lists]?: Lists[Name][] };
}

let features: PageFeature[] = [];

/** Called once, before anything is rendered. Slots and lists follow this order. */
export function registerFeatures(all: PageFeature[]): void {
  features = all;
}

export function listOf<Name extends keyof Lists>(name: Name): Lists[Name][] {
  return features.flatMap(({ lists }): Lists[Name][] => lists?.[name] ?? []);
}

/** Whatever the features have put into a slot. With none of them there, it is nothing. */
export function Slot<Name extends keyof Slots>(given: { of: Name } & Slots[Name]): ReactElement {
  const { of, ...props }: { of: Name } = given;
  const fills = features.flatMap(({ slots }) => (slots?.[of] as ComponentType<object> | undefined) ?? []);
  return (
    <>
      {fills.map((fill, index) => (
        <Suspense key={index}>{createElement(fill, props)}</Suspense>
      ))}
    </>
  );
}
