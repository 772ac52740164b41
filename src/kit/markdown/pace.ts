import { splitGrown, type Split } from './blocks';

/** About a screenful of table or code. */
const LARGE_BLOCK = 1500;
/** An answer that has outgrown the screen, so that each change also scrolls. */
const LONG_TEXT = 4000;

/**
 * For one growing text: tells how many ms to rest after drawing it. A redraw costs more as the text grows, and most
 * of all as its last block does, so the rest grows with both, up to a second. A short text needs none.
 */
export function createPace(): (text: string) => number {
  let split: Split | undefined;
  return (text) => {
    split = splitGrown(text, split);
    const size = text.length - (split.blocks.at(-1)?.start ?? 0);
    const forBlock = size < LARGE_BLOCK ? 0 : Math.max(150, size / 50);
    const forText = text.length < LONG_TEXT ? 0 : Math.max(80, text.length / 1000);
    return Math.min(Math.max(forBlock, forText), 1000);
  };
}
