import { useState } from 'react';
import { splitGrown, type Split } from './blocks';

/** The blocks of `text`. Those that it had before it grew stay the same objects. */
export function useBlocks(text: string): Split['blocks'] {
  const [split, setSplit] = useState(() => splitGrown(text));
  if (text !== split.text) setSplit(splitGrown(text, split));
  return split.blocks;
}
