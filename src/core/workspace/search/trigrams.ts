/** A Bloom filter of a text's runs of three characters, in either case of ASCII. It has a bit or two a character. */
export type Trigrams = Uint32Array;

const MAX_WORDS = 1 << 13;

/** Only the last three characters are left in the result. */
const roll = (state: number, code: number): number =>
  ((state << 10) ^ ((code | 32) & 1023) ^ (code >> 10)) & 0x3fffffff;
const spread = (state: number): number => Math.imul(state, 0x9e3779b1) >>> 14;

export function trigramsOf(text: string): Trigrams {
  const words = Math.min(MAX_WORDS, 1 << (32 - Math.clz32(text.length >> 5)));
  const filter = new Uint32Array(words);
  for (let at = 0, state = 0; at < text.length; at++) {
    state = roll(state, text.charCodeAt(at));
    const bit = spread(state);
    const word = (bit >> 5) & (words - 1);
    filter[word] = (filter[word] ?? 0) | (1 << bit);
  }
  return filter;
}

function bitsOf(literal: string): number[] {
  let state = 0;
  const all = literal.split('').map((character) => spread((state = roll(state, character.charCodeAt(0)))));
  return all.slice(2);
}

/** A test that passes the filter of every text which holds a literal from each choice, and of few others. */
export function mayHold(choices: string[][]): (filter: Trigrams) => boolean {
  const wanted = choices.map((literals) => literals.map(bitsOf));
  return (filter) => {
    const has = (bit: number): number => (filter[(bit >> 5) & (filter.length - 1)] ?? 0) & (1 << bit);
    return wanted.every((choice) => choice.some((bits) => bits.every(has)));
  };
}
