import { anyOf, bestMatch } from '@/base/search-terms';

const HIGHLIGHT = 'search-hit';
const MAX_MARKED = 200;
const LOOK_EVERY_MS = 50;
/** How long a screen may take to show the word, and how long the word is held in view while the screen settles. */
const APPEAR_MS = 20_000;
const SETTLE_MS = 3000;
const MARGIN = 24;

interface Found {
  best: Range | Element;
  all: Range[];
}

/** A word can run through several nodes, as in highlighted code. */
function find(root: Element, terms: string[]): Found | undefined {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const nodes: [node: Node, start: number][] = [];
  let text = '';
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    if (node.parentElement?.closest('textarea, select, style, .sr-only')) continue;
    nodes.push([node, text.length]);
    text += node.textContent;
  }
  function rangeOf(start: number, end: number): Range {
    const range = new Range();
    const [first, last] = [start, end - 1].map((at) => nodes.findLast(([, from]) => from <= at));
    if (first) range.setStart(first[0], start - first[1]);
    if (last) range.setEnd(last[0], end - last[1]);
    return range;
  }
  const match = bestMatch(text, terms);
  if (!match) {
    const fields = [...root.querySelectorAll<HTMLInputElement>('input, textarea')];
    const field = fields.find(({ value }) => bestMatch(value, terms));
    return field && { best: field, all: [] };
  }
  const best = rangeOf(match.start, match.end);
  const others = [...text.matchAll(anyOf(terms, 'gi'))].slice(0, MAX_MARKED);
  return { best, all: [best, ...others.map(({ 0: word, index }) => rangeOf(index, index + word.length))] };
}

/** `scrollIntoView` takes only an element, and a paragraph or a block of code can be many screens long. */
function scrollTo(target: Range | Element): void {
  const first = target instanceof Range ? target.startContainer.parentElement : target.parentElement;
  for (let pane = first; pane; pane = pane.parentElement) {
    const { overflowX, overflowY } = getComputedStyle(pane);
    if (!/auto|scroll/.test(overflowX + overflowY)) continue;
    const [word, frame] = [target.getBoundingClientRect(), pane.getBoundingClientRect()];
    if (word.top < frame.top + MARGIN || word.bottom > frame.bottom - MARGIN)
      pane.scrollTop += word.top - frame.top - frame.height / 2;
    if (word.left < frame.left || word.right > frame.right)
      pane.scrollLeft += word.left - frame.left - frame.width / 3;
  }
}

let showing: AbortController | undefined;

/**
 * Marks the terms in what `within` selects, once that has been drawn, and keeps the best match in view until the
 * screen has settled or the user acts. The marks go with the next click or key.
 */
export function showWords(within: string, terms: string[]): void {
  showing?.abort();
  const { signal } = (showing = new AbortController());
  let until = Date.now() + APPEAR_MS;
  let found: Found | undefined;
  const timer = setInterval(() => {
    if (Date.now() > until) return clearInterval(timer);
    // Drawing a part again, as the highlighting of code does, leaves a range with no size.
    if (!found?.best.getBoundingClientRect().width) {
      const root = document.querySelector(within);
      found = root ? find(root, terms) : undefined;
      if (!found?.best.getBoundingClientRect().width) return;
      CSS.highlights.set(HIGHLIGHT, new Highlight(...found.all));
      until = Date.now() + SETTLE_MS;
    }
    scrollTo(found.best);
  }, LOOK_EVERY_MS);
  signal.addEventListener('abort', () => {
    clearInterval(timer);
    CSS.highlights.delete(HIGHLIGHT);
  });
  addEventListener('wheel', () => clearInterval(timer), { signal, passive: true });
  for (const type of ['pointerdown', 'keydown']) addEventListener(type, () => showing?.abort(), { signal });
}
