import { createElement, type ComponentType, type FunctionComponent, type ReactElement } from 'react';
import { useModule } from './use-module';

/**
 * The places where a screen shows what other features put there, each with the props that it hands over. A feature
 * adds its own from its `contract.ts`, as it does to `Lists` and `Actions`. The shell's are in `places.ts`.
 */
export interface Slots {}

/** The lists that features add to, such as screens or the tabs of a chat's panel, each with the type of an item. */
export interface Lists {}

/** The functions that one feature offers to the screens of others. */
export interface Actions {}

/** Items go in rising order of `rank`. Those without one come last, in the order of the features. */
export type Ranked<Item> = Item & { rank?: number };

export interface Additions {
  slots?: { [Name in keyof Slots]?: ComponentType<Slots[Name]> };
  lists?: { [Name in keyof Lists]?: Ranked<Lists[Name]>[] };
  actions?: Partial<Actions>;
}

/** What a feature gives the page, from its `ui/register.ts`. All that this file imports is in the first screen. */
export interface PageFeature extends Additions {
  /** Runs once, before the router starts. */
  start?: () => void;
  /** What an empty chat does not need, from `ui/later.ts`. It is there by the time a `deferred` component shows. */
  later?: () => Promise<{ later: Additions }>;
}

let features: PageFeature[] = [];
let additions: Additions[] = [];

/** Called once, before anything is rendered. */
export function registerFeatures(all: PageFeature[]): void {
  features = all;
  // Each feature's later additions have their place from the start, so that their arrival moves no key.
  additions = all.flatMap((feature) => [feature, {}]);
  for (const { start } of all) start?.();
}

/** Loads some code together with every feature's later additions, so that nothing joins a screen after it has shown. */
export async function withLaterAdditions<Loaded>(loading: Promise<Loaded>): Promise<Loaded> {
  const parts = features.map(async (feature) => [feature, (await feature.later?.())?.later ?? {}]);
  const [loaded, all] = await Promise.all([loading, Promise.all(parts)]);
  additions = all.flat();
  return loaded;
}

/** A component whose code loads when it is first rendered. `Waiting` stands in for it until then. */
export function deferred<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
  Waiting?: ComponentType,
): FunctionComponent<Props> {
  let loading: Promise<ComponentType<Props>> | undefined;
  const loadAll = (): Promise<ComponentType<Props>> => (loading ??= withLaterAdditions(load()));
  return function Deferred(props) {
    const Loaded = useModule(loadAll);
    return Loaded ? createElement(Loaded, props) : Waiting && <Waiting />;
  };
}

export function listOf<Name extends keyof Lists>(name: Name): Lists[Name][] {
  const last = Number.MAX_SAFE_INTEGER;
  return additions
    .flatMap(({ lists }): Ranked<Lists[Name]>[] => lists?.[name] ?? [])
    .sort((a, b) => (a.rank ?? last) - (b.rank ?? last));
}

/** An action is declared by the feature that registers it, so the compiler knows its name only while that is there. */
export function actionOf<Name extends keyof Actions>(name: Name): Actions[Name] {
  const action = additions.map(({ actions }) => actions?.[name]).find(Boolean);
  if (!action) throw new Error(`No feature has registered the action ${name}.`);
  return action as Actions[Name];
}

/** Whatever the features have put into a slot, in their order. */
export function Slot<Name extends keyof Slots>(given: { of: Name } & Slots[Name]): ReactElement {
  const { of, ...props }: { of: Name } = given;
  const fills = additions.flatMap(({ slots }, index) => {
    const fill = slots?.[of] as ComponentType<object> | undefined;
    return fill ? createElement(fill, { ...props, key: index }) : [];
  });
  return <>{fills}</>;
}
