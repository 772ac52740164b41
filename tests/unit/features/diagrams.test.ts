import { expect, test, vi } from 'vitest';
import { layOut, parseArchitecture, type Architecture } from '@/features/diagrams/ui/architecture';
import { drawMermaid } from '@/kit/mermaid';

vi.hoisted(() => vi.stubGlobal('navigator', { language: 'en' }));

const nodes = (count: number) => Array.from({ length: count }, (_, index) => ({ id: `n${index}` }));
const edges = (count: number) =>
  Array.from({ length: count }, (_, index) => ({ from: `n${index % 40}`, to: `n${(index * 7) % 37}` }));
const parse = (diagram: object) => parseArchitecture(JSON.stringify(diagram));

test('the largest diagram, with cycles and loops, gives each node a place of its own', () => {
  const parts = layOut(parse({ nodes: nodes(40), edges: edges(100) }) as Architecture);
  expect(new Set(parts.map(({ x, y }) => `${x},${y}`)).size).toBe(40);
});

test.each([
  [{ nodes: nodes(41) }, 'at most 40 nodes'],
  [{ nodes: nodes(40), edges: edges(101) }, '100 edges'],
  [{ nodes: [{ id: 'a' }, { id: 'a' }] }, '"a" is used twice'],
  [{ nodes: [{ id: 'a' }], edges: [{ from: 'a', to: 'b' }] }, '"b", which is no node'],
  [{ nodes: [{ label: 'a' }] }, 'nodes[0].id'],
])('an invalid diagram says why (%#)', (diagram, cause) => {
  expect(parse(diagram)).toContain(cause);
});

test.each(['', 'y-axis "Crates"', 'y-axis "Crates" 90 --> 130'])(
  'bars start at zero with %j, on a background',
  async (axis) => {
    const { svg } = await drawMermaid(`xychart-beta\nx-axis [a, b]\n${axis}\nbar [100, 120]`, 'dark');
    expect(svg).toContain('>0</');
    expect(svg).toContain('fill:#17181c');
  },
);
