import { useEffect, useEffectEvent, useRef, useState } from 'react';

/** localStorage holds a few megabytes in all. A longer text is kept in memory alone. */
const MAX_STORED_LENGTH = 500_000;

interface Taken {
  text: string;
  /** Forgets the text once `handling` has succeeded, and puts it back in the field if that fails. */
  until: (handling: Promise<void>) => Promise<void>;
}

interface Unsent {
  text: string;
  setText: (text: string) => void;
  /** Empties the field at once, so that a double click finds nothing to send. */
  take: () => Taken;
}

function store(storageKey: string, parts: string[]): void {
  const text = parts.filter(Boolean).join('\n');
  if (text && text.length <= MAX_STORED_LENGTH) localStorage.setItem(storageKey, text);
  else localStorage.removeItem(storageKey);
}

/** Starts the new chat's field with `text`, before what was left there. For use from another screen. */
export function prefillNewChat(text: string): void {
  const storageKey = 'deskhand-unsent:new';
  store(storageKey, [text + (localStorage.getItem(storageKey) ?? '').replace(/^\/[\w-]+ /, '')]);
}

const handedBack = new EventTarget();

/** Puts a text into the chat's field, before what is there, less the part that it replaces. */
export function handBack(chatId: string, text: string, replaces = ''): void {
  handedBack.dispatchEvent(new CustomEvent(chatId, { detail: { text, replaces } }));
}

/** What the user typed and the engine has not accepted yet. It outlives a reload and a switch of chat. */
export function useUnsent(key: string): Unsent {
  const storageKey = `deskhand-unsent:${key}`;
  const [text, show] = useState(() => localStorage.getItem(storageKey) ?? '');
  const held = useRef({ storageKey, text, underWay: [] as Taken[] });
  const save = (): void =>
    store(held.current.storageKey, [...held.current.underWay.map((taken) => taken.text), held.current.text]);

  useEffect(() => {
    // A new chat has got its own address.
    const { current } = held;
    if (current.storageKey === storageKey) return;
    localStorage.removeItem(current.storageKey);
    store((current.storageKey = storageKey), [current.text]);
  }, [storageKey]);

  function setText(next: string): void {
    show((held.current.text = next));
    save();
  }

  const onHandedBack = useEffectEvent((event: Event) => {
    const { detail } = event as CustomEvent<{ text: string; replaces: string }>;
    const rest = held.current.text.replace(detail.replaces, '').replace(/^\n/, '');
    setText([detail.text, rest].filter(Boolean).join('\n'));
  });
  useEffect(() => {
    const listener = (event: Event): void => onHandedBack(event);
    handedBack.addEventListener(key, listener);
    return () => handedBack.removeEventListener(key, listener);
  }, [key]);

  function take(): Taken {
    const { current } = held;
    const taken: Taken = {
      text: current.text,
      async until(handling) {
        try {
          await handling;
        } catch (error) {
          show((current.text = [taken.text, current.text].filter(Boolean).join('\n')));
          throw error;
        } finally {
          current.underWay = current.underWay.filter((other) => other !== taken);
          save();
        }
      },
    };
    current.underWay.push(taken);
    setText('');
    return taken;
  }

  return { text, setText, take };
}
