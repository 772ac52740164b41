import { useEffect, useLayoutEffect, useRef, useState } from 'react';
import { toFailure } from '@/base/errors';
import { describeFailure } from '@/kit/i18n';
import { keep, putAway, useKept, type Fields, type Kept } from './store';

/** How long after a save the saved value may take to come back through a live query. */
const ECHO_MS = 2000;

interface Binding {
  value: string;
  onChange: (event: { target: { value: string } }) => void;
}

/** What a dialog or a notice needs of the typing, whatever its fields are. */
export interface Typing {
  isTyped: boolean;
  /** The saved values of those typed fields that were changed elsewhere since the typing began. */
  changed: unknown[];
  /** Why the last `save` failed. It is kept with the text, until the next key. */
  fault: string | undefined;
  /** Runs `work`, and forgets the typing once that has succeeded. While anything is `changed`, it does nothing and gives false. */
  save: (work: () => unknown) => Promise<boolean>;
  /** The user has seen what was `changed`, and means to replace it. */
  keepMine: () => void;
  /** Returns a function that brings the typing back. */
  discard: () => () => void;
}

export interface Typed<Values> extends Typing {
  /** What was typed, laid over what is saved. */
  values: Values;
  set: (change: Partial<Values>) => void;
  /** The props of an `Input` or a `Textarea`. */
  bind: (
    name: { [Name in keyof Values]: Values[Name] extends string ? Name : never }[keyof Values],
  ) => Binding;
}

const isSame = (one: unknown, other: unknown): boolean =>
  one === other || (typeof one === 'object' && JSON.stringify(one) === JSON.stringify(other));

const pick = (fields: Fields, names: string[]): Fields =>
  Object.fromEntries(names.map((name) => [name, fields[name]]));

/**
 * The fields of a form, kept from the first key until they are saved or discarded. `key` names the form, and holds
 * the id of the record that it belongs to. `saved` is what the form starts from, as it is now, in plain JSON.
 * The `secret` fields are never stored.
 */
export function useTyped<Values extends object>(
  key: string,
  saved: Values,
  { secret = [] }: { secret?: (keyof Values)[] } = {},
): Typed<Values> {
  const kept = useKept((all) => all[key]);
  const now = saved as Fields;
  const current = (): Kept | undefined => useKept.getState()[key];
  const isPlain = (name: string): boolean => !secret.includes(name as keyof Values);

  function write(fields: Fields, base: Fields, fault?: string): void {
    const names = Object.keys(fields).filter((name) => !isSame(fields[name], now[name]));
    const only = (some: string[]): Kept | undefined =>
      some.length > 0
        ? { fields: pick(fields, some), base: pick({ ...now, ...base }, some), fault, at: Date.now() }
        : undefined;
    keep(key, only(names), only(names.filter(isPlain)) ?? null);
  }
  const set = (change: Partial<Values>): void =>
    write({ ...current()?.fields, ...change }, current()?.base ?? {});
  const keepMine = (): void => write(current()?.fields ?? {}, {});

  // The value that our own save brings is no change from elsewhere, even if the user has typed on since.
  const echo = useRef({ key, until: 0 });
  const savedJson = JSON.stringify(saved);
  useLayoutEffect(() => {
    if (echo.current.key === key && Date.now() < echo.current.until && current()) keepMine();
    echo.current.until = 0;
    // oxlint-disable-next-line react-hooks/exhaustive-deps -- only a change of what is saved counts
  }, [savedJson]);

  const typedIn = (some?: Kept): string[] =>
    Object.keys(some?.fields ?? {}).filter((name) => !isSame(some?.fields[name], now[name]));
  const changedIn = (some?: Kept): unknown[] =>
    typedIn(some).flatMap((name) => (isSame(some?.base[name], now[name]) ? [] : [now[name]]));
  const names = typedIn(kept);

  // A reload can come between a save and its answer. Typing that equals what is saved is done with.
  const isSaved = kept !== undefined && names.length === 0;
  useEffect(() => {
    if (isSaved) keep(key, undefined);
  }, [key, isSaved]);

  const holdsSecret = !names.every(isPlain);
  useEffect(() => {
    const ask = (event: Event): void => event.preventDefault();
    if (holdsSecret) addEventListener('beforeunload', ask);
    return () => removeEventListener('beforeunload', ask);
  }, [holdsSecret]);

  async function save(work: () => unknown): Promise<boolean> {
    const sent = current();
    if (changedIn(sent).length > 0) return false;
    const isUntouched = (): boolean => isSame(current()?.fields, sent?.fields);
    echo.current = { key, until: Infinity };
    try {
      await work();
    } catch (error) {
      echo.current.until = 0;
      if (sent && isUntouched()) write(sent.fields, sent.base, describeFailure(toFailure(error)));
      throw error;
    }
    echo.current.until = Math.min(echo.current.until, Date.now() + ECHO_MS);
    if (isUntouched()) keep(key, undefined);
    return true;
  }

  const values = { ...saved, ...kept?.fields };
  return {
    values,
    set,
    bind: (name) => ({
      value: values[name] as string,
      onChange: ({ target }) => set({ [name]: target.value } as Partial<Values>),
    }),
    isTyped: names.length > 0,
    changed: changedIn(kept),
    fault: kept?.fault,
    save,
    keepMine,
    discard() {
      const { fields = {}, base = {} } = current() ?? {};
      keep(key, undefined);
      return () => write(fields, base);
    },
  };
}

/**
 * Which of the forms that keep their typing under `keys` is open, if any. One that a reload or Back cut off opens
 * again. One that the user closed does not, though it keeps its text.
 */
export function useReopenedOf(keys: string[]): [open: string | null, setOpen: (key: string | null) => void] {
  const [atFirst] = useState(useKept.getState);
  const [chosen, choose] = useState<string | null>();
  const cutOff = keys.find((key) => atFirst[key] && !atFirst[key].isPutAway);
  const open = chosen === undefined ? (cutOff ?? null) : chosen;
  function setOpen(key: string | null): void {
    if (open && open !== key) putAway(open);
    choose(key);
  }
  return [open, setOpen];
}

/** The same for a single form. */
export function useReopened(key: string): [isOpen: boolean, setOpen: (isOpen: boolean) => void] {
  const [open, setOpen] = useReopenedOf([key]);
  return [open === key, (isOpen) => setOpen(isOpen ? key : null)];
}

export function wasCutOff(key: string): boolean {
  const kept = useKept.getState()[key];
  return kept !== undefined && !kept.isPutAway;
}
