import dagre from '@dagrejs/dagre';
import { z } from 'zod';
import { t } from '@/kit/i18n';
import { describeIssues } from '@/kit/operation-words';

const LIMITS = { nodes: 40, edges: 100 };
export const NODE = { width: 168, height: 52 };

const id = z.string().min(1).max(200);
const words = z.string().max(2000).optional();

const schema = z.object({
  title: words,
  nodes: z
    .array(
      z.object({
        id,
        label: words,
        group: words,
        description: words,
        path: words,
        x: z.number().optional(),
        y: z.number().optional(),
      }),
    )
    .min(1),
  edges: z.array(z.object({ from: id, to: id, label: words })).default([]),
});

export type Architecture = z.output<typeof schema>;
export type Part = Architecture['nodes'][number] & Point;

export interface Point {
  x: number;
  y: number;
}

/** A diagram, or what is wrong with it. */
export function parseArchitecture(code: string): Architecture | string {
  let json: unknown;
  try {
    json = JSON.parse(code);
  } catch (error) {
    return (error as Error).message;
  }
  const parsed = schema.safeParse(json);
  if (!parsed.success) return describeIssues(parsed.error.issues);
  const { nodes, edges } = parsed.data;
  if (nodes.length > LIMITS.nodes || edges.length > LIMITS.edges) return t('diagram.tooLarge', LIMITS);
  const ids = nodes.map((node) => node.id);
  const repeated = ids.find((one, index) => ids.indexOf(one) !== index);
  if (repeated) return t('diagram.repeatedId', { id: repeated });
  const unknown = edges.flatMap(({ from, to }) => [from, to]).find((end) => !ids.includes(end));
  return unknown ? t('diagram.unknownId', { id: unknown }) : parsed.data;
}

/** Places each node's centre. One that came with a place, as from an export, keeps it. */
export function layOut({ nodes, edges }: Architecture): Part[] {
  const graph = new dagre.graphlib.Graph().setGraph({ rankdir: 'TB', nodesep: 36, ranksep: 64 });
  // By index: the library keeps nodes in a plain object, where an id such as "constructor" is taken.
  const key = (wanted: string): string => String(nodes.findIndex((node) => node.id === wanted));
  for (const node of nodes) graph.setNode(key(node.id), { ...NODE });
  for (const { from, to } of edges) if (from !== to) graph.setEdge(key(from), key(to), {});
  dagre.layout(graph);
  return nodes.map((node) => {
    const { x, y } = graph.node(key(node.id)) as Point;
    return { ...node, x: node.x ?? Math.round(x), y: node.y ?? Math.round(y) };
  });
}

export interface Box extends Point {
  width: number;
  height: number;
}

export function boundsOf(parts: Point[]): Box {
  const [xs, ys] = [parts.map(({ x }) => x), parts.map(({ y }) => y)];
  const [x, y] = [Math.min(...xs) - NODE.width, Math.min(...ys) - NODE.height];
  return { x, y, width: Math.max(...xs) + NODE.width - x, height: Math.max(...ys) + NODE.height - y };
}

/** Where the line from a node's centre towards `other` leaves the node. */
function borderPoint(node: Point, other: Point): Point {
  const [dx, dy] = [other.x - node.x, other.y - node.y];
  const share = 1 / Math.max(Math.abs(dx) / (NODE.width / 2 + 3), Math.abs(dy) / (NODE.height / 2 + 3), 1);
  return { x: node.x + dx * share, y: node.y + dy * share };
}

/** An edge bends to its right, so that it parts from its reverse, and more when it is long enough to pass other nodes. `side` is where its label stays clear of the reverse's: -1 left, 1 right. */
export function curveOf(from: Point, to: Point): { path: string; middle: Point; side: number } {
  if (from === to) {
    const x = from.x + NODE.width / 2;
    return { path: `M${x},${from.y - 12} c44,-16 44,40 3,24`, middle: { x: x + 34, y: from.y }, side: 1 };
  }
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const isUpright = Math.abs(dy) > Math.abs(dx) / 3;
  const bend =
    Math.abs(dy) > NODE.height * 4 && Math.abs(dx) < NODE.width / 2 ? (NODE.width * 1.4) / Math.abs(dy) : 0.1;
  const control = { x: from.x + dx / 2 - dy * bend, y: from.y + dy / 2 + dx * bend };
  const [start, end] = [borderPoint(from, control), borderPoint(to, control)];
  return {
    path: `M${start.x},${start.y} Q${control.x},${control.y} ${end.x},${end.y}`,
    middle: {
      x: (start.x + 2 * control.x + end.x) / 4,
      y: (start.y + 2 * control.y + end.y) / 4 + Math.sign(dx) * (isUpright ? 0 : 5),
    },
    side: isUpright ? -Math.sign(dy) : 0,
  };
}
