import { useEffect, useRef } from 'react';
import { keep, useKept, type Kept } from './store';

interface Taken {
  text: string;
  /** Forgets the text once `handling` has succeeded, and puts it back in the field if that fails. */
  until: (handling: Promise<unknown>) => Promise<void>;
}

interface Unsent {
  text: string;
  setText: (text: string) => void;
  /** Empties the field at once, so that a double click finds nothing to send. */
  take: () => Taken;
}

/** Texts that have left their field, and that the engine has not accepted yet. A reload brings them back. */
const underWay = new Map<Taken, string>();

const keptOf = (text: string): Kept | undefined =>
  text ? { fields: { text }, base: { text: '' }, at: Date.now() } : undefined;

const textIn = (kept?: Kept): string => (kept?.fields.text as string | undefined) ?? '';

export function readUnsent(key: string): string {
  return textIn(useKept.getState()[key]);
}

export function writeUnsent(key: string, text: string): void {
  const sending = [...underWay].flatMap(([taken, from]) => (from === key ? taken.text : []));
  keep(key, keptOf(text), keptOf([...sending, text].filter(Boolean).join('\n')) ?? null);
}

/** For a field that is sent and then starts empty again. If its key changes, `moves` takes the text along. */
export function useUnsent(key: string, { moves = false, separator = '\n' } = {}): Unsent {
  const text = useKept((all) => textIn(all[key]));
  const shown = useRef(key);
  useEffect(() => {
    const old = shown.current;
    shown.current = key;
    if (old === key || !moves) return;
    const left = readUnsent(old);
    for (const [taken, from] of underWay) if (from === old) underWay.set(taken, key);
    writeUnsent(old, '');
    writeUnsent(key, [readUnsent(key), left].filter(Boolean).join('\n'));
  }, [key, moves]);

  function take(): Taken {
    const taken: Taken = {
      text: readUnsent(key),
      async until(handling) {
        let back = taken.text;
        try {
          await handling;
          back = '';
        } finally {
          const from = underWay.get(taken) ?? key;
          underWay.delete(taken);
          writeUnsent(from, [back, readUnsent(from)].filter(Boolean).join(separator));
        }
      },
    };
    underWay.set(taken, key);
    writeUnsent(key, '');
    return taken;
  }

  return { text, setText: (next) => writeUnsent(key, next), take };
}
