import type { Definition, NodeBody, WorkflowNode } from '@/features/workflows/contract';
import { mapExpressions } from '@/features/workflows/expressions';

type Graph = Pick<Definition, 'nodes' | 'edges'>;

const ROW = 110;
const COLUMN = 260;

export function freeName({ nodes }: Graph, stem: string): string {
  let name = stem;
  for (let number = 2; nodes.some(({ id }) => id === name); number++) name = `${stem}${number}`;
  return name;
}

/** Puts it in a free place below the node `afterId`, and joins the two. With none it goes below all. */
export function withNode(
  { nodes, edges }: Graph,
  body: NodeBody & { id: string },
  afterId: string | null,
): Graph {
  const after = nodes.find(({ id }) => id === afterId);
  const place = { x: after?.x ?? 0, y: (after?.y ?? Math.max(-ROW, ...nodes.map(({ y }) => y))) + ROW };
  while (nodes.some(({ x, y }) => Math.abs(x - place.x) < 240 && Math.abs(y - place.y) < 70))
    place.x += COLUMN;
  return {
    nodes: [...nodes, { ...body, ...place, join: 'any', retries: 0, timeoutSeconds: 0 }],
    edges: after ? [...edges, { from: after.id, to: body.id, when: '' }] : edges,
  };
}

/** Strings come first, so that a word inside one stays. A name after a dot is a field. */
const STRING_OR_NAME = /"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|(?<![\w.])\w+(?![\w(])/g;

/** Renames a node wherever an edge or an expression names it. */
export function withRenamed({ nodes, edges }: Graph, from: string, to: string): Graph {
  const name = (word: string): string => (word === from ? to : word);
  const expression = (text: string): string => text.replace(STRING_OR_NAME, name);
  function node(one: WorkflowNode): WorkflowNode {
    const renamed = { ...mapExpressions(one, expression), id: name(one.id) };
    // A script's code and a decision's options are no templates.
    if (one.type === 'script') return Object.assign(renamed, { code: one.code });
    if (one.type === 'decision')
      return Object.assign(renamed, { options: one.options, fallback: one.fallback });
    return one.type === 'operation' ? Object.assign(renamed, { each: expression(one.each) }) : renamed;
  }
  return {
    nodes: nodes.map(node),
    edges: edges.map((edge) => ({ from: name(edge.from), to: name(edge.to), when: expression(edge.when) })),
  };
}
