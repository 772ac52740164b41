import { MIN_TOKEN_LENGTH } from './records';

const GRAM = 4;
const STRIDE = MIN_TOKEN_LENGTH - GRAM + 1;

export interface Span {
  start: number;
  text: string;
}

function gramAt(text: string, at: number): number {
  let gram = 0;
  for (let index = at; index < at + GRAM; index++) gram = (gram << 7) | (text.charCodeAt(index) & 127);
  return gram;
}

/**
 * Finds any of a set of strings, in a time that does not grow with the set. It looks at four characters in every
 * nine, one group of which must fall within the last twelve of a string. Tokens differ more at their ends.
 */
export class Literals {
  private readonly grams = new Set<number>();
  private readonly byTail = new Map<string, Set<string>>();

  constructor(literals: Iterable<string> = []) {
    for (const literal of literals) this.add(literal);
  }

  add(literal: string): void {
    const tail = literal.slice(-MIN_TOKEN_LENGTH);
    for (let at = 0; at < STRIDE; at++) this.grams.add(gramAt(tail, at));
    this.byTail.set(tail, (this.byTail.get(tail) ?? new Set<string>()).add(literal));
  }

  /** In order. Of two that overlap, it gives the one that starts first, or else the longer. */
  find(text: string): Span[] {
    const spans: Span[] = [];
    for (let at = 0; this.grams.size > 0 && at + GRAM <= text.length; at += STRIDE) {
      if (!this.grams.has(gramAt(text, at))) continue;
      for (let from = Math.max(at - STRIDE + 1, 0); from <= at; from++) {
        const end = from + MIN_TOKEN_LENGTH;
        for (const literal of this.byTail.get(text.slice(from, end)) ?? [])
          if (text.endsWith(literal, end)) spans.push({ start: end - literal.length, text: literal });
      }
    }
    let reached = 0;
    return spans
      .sort((a, b) => a.start - b.start || b.text.length - a.text.length)
      .filter((span) => span.start >= reached && (reached = span.start + span.text.length));
  }
}
