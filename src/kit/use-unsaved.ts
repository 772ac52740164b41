import { useState } from 'react';

/** Typing that is kept for the session, so that a look at another page loses none. Null is none. */
export function useUnsaved(key: string): [text: string | null, setText: (text: string | null) => void] {
  const storageKey = `deskhand-unsaved:${key}`;
  const [text, setText] = useState(() => sessionStorage.getItem(storageKey));
  function type(next: string | null): void {
    setText(next);
    if (next === null) sessionStorage.removeItem(storageKey);
    else sessionStorage.setItem(storageKey, next);
  }
  return [text, type];
}
