import { expect, test } from 'vitest';
import { createPace } from '@/kit/markdown/pace';

const paragraphs = (length: number) => 'Word one\n\n'.repeat(length / 10);
const fence = (length: number) => `\`\`\`ts\n${'let a = 1\n'.repeat(length / 10)}`;

test.each([
  ['a short answer', paragraphs(3000), 0],
  ['an answer longer than the screen', paragraphs(5000), 80],
  ['a very long one', paragraphs(200_000), 200],
  ['a large block that grows', fence(2000), 150],
  ['the same block once it has ended', `${fence(2000)}\`\`\`\n\nMore`, 0],
  ['a huge block', fence(300_000), 1000],
])('the rest between redraws of %s', (_name, text, ms) => {
  const restAfter = createPace();
  restAfter(text.slice(0, 1800));
  expect(restAfter(text)).toBe(ms);
});
