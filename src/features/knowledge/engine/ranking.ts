const COMMON = new Set(
  `a about all also an and any are as at be but by can could did do does for from had has have how i if in into is it its me my no not of on or our please s should so t tell than that the their them then there these they this to us was we were what when where which who why will with would you your
什么 怎么 如何 哪些 多少 我们 你们 这个 那个 一个 一下 可以 是否 请问 为什 是什 的是 是多`.split(/\s+/),
);

/** Enough to let "retries", "retried" and "retry" meet. */
function stem(word: string): string {
  return word.length < 4
    ? word
    : word
        .replace(/(?<![su])s$/, '')
        .replace(/(?<=...)(ing|ed)$/, '')
        .replace(/(ie|y)$/, 'i')
        .replace(/(?<=..)e$/, '')
        .replace(/([^\d])\1$/, '$1');
}

/** Words, and for Chinese each pair of neighbours, which finds what a word splitter would miss. */
export function termsOf(text: string): string[] {
  const runs =
    text
      .normalize('NFKC')
      .toLowerCase()
      .match(/\p{Script=Han}+|(?:(?!\p{Script=Han})[\p{L}\p{N}])+/gu) ?? [];
  return runs.flatMap((run) => {
    if (!/\p{Script=Han}/u.test(run)) return COMMON.has(run) ? [] : [stem(run)];
    const letters = Array.from(run);
    return letters.length === 1
      ? letters
      : letters
          .slice(1)
          .map((letter, index) => `${letters[index]}${letter}`)
          .filter((pair) => !COMMON.has(pair));
  });
}

export interface Counted {
  counts: Map<string, number>;
  length: number;
}

export function countTerms(text: string): Counted {
  const terms = termsOf(text);
  const counts = new Map<string, number>();
  for (const term of terms) counts.set(term, (counts.get(term) ?? 0) + 1);
  return { counts, length: terms.length };
}

export interface Ranked<Item> {
  item: Item;
  score: number;
  /** How many different terms of the query it has. */
  matched: number;
}

/** Okapi BM25 with its usual constants, best first. Items without any of the terms are left out. */
export function rankByText<Item extends Counted>(items: Item[], terms: string[]): Ranked<Item>[] {
  const average = items.reduce((sum, { length }) => sum + length, 0) / items.length;
  const ranked = items.map((item) => ({ item, score: 0, matched: 0 }));
  for (const term of terms) {
    const holders = ranked.filter(({ item }) => item.counts.has(term));
    const rarity = Math.log(1 + (items.length - holders.length + 0.5) / (holders.length + 0.5));
    for (const holder of holders) {
      const count = holder.item.counts.get(term) ?? 0;
      holder.score += (rarity * count * 2.2) / (count + 1.2 * (0.25 + (0.75 * holder.item.length) / average));
      holder.matched++;
    }
  }
  return ranked.filter(({ matched }) => matched > 0).sort((a, b) => b.score - a.score);
}

/** Reciprocal rank fusion: it needs no common scale for the lists' scores. */
export function fuse<Item>(lists: Item[][]): Item[] {
  const scores = new Map<Item, number>();
  for (const list of lists)
    list.forEach((item, rank) => scores.set(item, (scores.get(item) ?? 0) + 1 / (60 + rank)));
  return [...scores].sort((a, b) => b[1] - a[1]).map(([item]) => item);
}
