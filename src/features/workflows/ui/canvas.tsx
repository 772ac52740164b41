import {
  Background,
  Controls,
  Handle,
  MarkerType,
  Position,
  ReactFlow,
  useNodesInitialized,
  useReactFlow,
  useViewportStore,
  type Node,
  type NodeChange,
  type NodeProps,
} from '@xyflow/react';
import { clsx } from 'clsx';
import { TriangleAlert } from 'lucide-react';
import { createElement, useEffect, useEffectEvent, useState, type ReactElement } from 'react';
import type { Definition, NodeStatus, WorkflowNode, WorkflowRun } from '@/features/workflows/contract';
import { Badge } from '@/kit/badge';
import { t } from '@/kit/i18n';
import { EdgeLine, type Line } from './edge-line';
import { gistOf, NODE_ICONS, STATUS_TONES } from './node-look';
import './canvas.css';

type Box = Node<{ node: WorkflowNode; status?: NodeStatus; faulty: boolean }>;

const FIT = { maxZoom: 1, padding: '8%' } as const;
/** Below this, the words on a node cannot be read. */
const READABLE_ZOOM = 0.55;

function NodeBox({ data: { node, status, faulty }, selected, isConnectable }: NodeProps<Box>): ReactElement {
  const handle = { isConnectable, className: isConnectable ? 'size-3' : 'invisible' };
  return (
    <div
      className={clsx(
        'w-56 rounded-lg border bg-raised px-3 py-2 text-ink shadow-xs',
        selected && 'border-accent ring-1 ring-accent',
        status === 'skipped' && 'border-dashed',
      )}
    >
      <Handle type="target" position={Position.Top} {...handle} />
      <p className="flex items-center gap-2 font-medium">
        {createElement(NODE_ICONS[node.type], { className: 'text-muted' })}
        <span className="flex-1 truncate">{node.id}</span>
        {faulty && <TriangleAlert className="text-bad" />}
        {status && <Badge tone={STATUS_TONES[status]}>{t(`workflow.status.${status}`)}</Badge>}
      </p>
      <p className="mt-0.5 truncate text-xs text-muted">
        {gistOf(node).slice(0, 80) || t(`workflow.node.${node.type}`)}
      </p>
      <Handle type="source" position={Position.Bottom} {...handle} />
    </div>
  );
}

const NODE_TYPES = { box: NodeBox };
const EDGE_TYPES = { line: EdgeLine };

interface KeepInViewProps {
  count: number;
  editing: boolean;
  /** The node to show where the whole graph would be too small to read, as on a phone. */
  focus: string | undefined;
}

/**
 * Keeps a new node, or a pane that has changed size, from leaving anything out of sight. While editing, the height
 * changes with each problem that is listed, and that must not undo the user's zoom.
 */
function KeepInView({ count, editing, focus }: KeepInViewProps): null {
  const { fitView, getZoom } = useReactFlow();
  const size = useViewportStore(({ width, height }) => (editing ? width : width * height));
  const measured = useNodesInitialized();
  const show = useEffectEvent(async () => {
    await fitView(FIT);
    if (focus && getZoom() < READABLE_ZOOM) await fitView({ nodes: [{ id: focus }], maxZoom: 0.8 });
  });
  useEffect(() => {
    if (measured) void show();
  }, [count, size, measured]);
  return null;
}

interface CanvasProps {
  definition: Definition;
  /** Shows that run's state. */
  run?: WorkflowRun;
  faulty?: (string | null | undefined)[];
  selected: string | null;
  onSelect: (id: string | null) => void;
  /** Without it nothing can be changed. */
  onChange?: (changes: Partial<Definition>) => void;
}

export function Canvas({
  definition,
  run,
  faulty = [],
  selected,
  onSelect,
  onChange,
}: CanvasProps): ReactElement {
  const [sizes, setSizes] = useState<Record<string, Box['measured']>>({});
  const [dragged, setDragged] = useState<Record<string, Box['position']>>({});
  const nodes = definition.nodes.map((node): Box => ({
    id: node.id,
    type: 'box',
    ariaLabel: node.id,
    position: dragged[node.id] ?? { x: node.x, y: node.y },
    measured: sizes[node.id],
    selected: node.id === selected,
    data: { node, status: run?.nodes[node.id]?.status, faulty: faulty.includes(node.id) },
  }));
  const conditional = definition.edges.filter(({ when }) => when.trim());
  const edges = definition.edges.map(({ from, to, when }, index): Line => {
    const isAlone = (end: 'from' | 'to', id: string): boolean =>
      conditional.filter((edge) => edge[end] === id).length === 1;
    const freeEnd = isAlone('to', to) ? 'target' : isAlone('from', from) ? 'source' : undefined;
    const isDecided = run && run.nodes[to]?.status !== 'pending';
    return {
      id: String(index),
      source: from,
      target: to,
      type: 'line',
      data: { condition: when.trim(), freeEnd, onOpen: () => onSelect(to) },
      markerEnd: { type: MarkerType.ArrowClosed, color: 'var(--color-muted)' },
      style: isDecided
        ? run.taken.includes(index)
          ? { stroke: 'var(--color-good)', strokeWidth: 2 }
          : { strokeDasharray: 4 }
        : undefined,
    };
  });

  const active = nodes.find(({ data }) => ['running', 'waiting', 'failed'].includes(data.status ?? ''));

  function onNodesChange(changes: Iterable<NodeChange<Box>>): void {
    for (const change of changes) {
      if (change.type === 'dimensions') setSizes((known) => ({ ...known, [change.id]: change.dimensions }));
      if (change.type === 'select' && change.selected) onSelect(change.id);
      if (change.type !== 'position' || !change.position) continue;
      const { id, position, dragging } = change;
      setDragged(dragging ? { [id]: position } : {});
      if (!dragging)
        onChange?.({
          nodes: definition.nodes.map((node) => (node.id === id ? { ...node, ...position } : node)),
        });
    }
  }

  return (
    <div className="min-h-0 min-w-0 flex-1">
      <ReactFlow
        aria-label={t('workflow.canvas')}
        nodes={nodes}
        edges={edges}
        nodeTypes={NODE_TYPES}
        edgeTypes={EDGE_TYPES}
        nodesDraggable={Boolean(onChange)}
        nodesConnectable={Boolean(onChange)}
        edgesFocusable={false}
        deleteKeyCode={null}
        multiSelectionKeyCode={null}
        selectionKeyCode={null}
        snapToGrid
        snapGrid={[10, 10]}
        minZoom={0.2}
        ariaLabelConfig={{
          'controls.zoomIn.ariaLabel': t('workflow.zoomIn'),
          'controls.zoomOut.ariaLabel': t('workflow.zoomOut'),
          'controls.fitView.ariaLabel': t('workflow.fit'),
        }}
        onNodesChange={onNodesChange}
        onPaneClick={() => onSelect(null)}
        onEdgeClick={(_event, { target }) => onSelect(target)}
        isValidConnection={({ source, target }) =>
          source !== target && !definition.edges.some(({ from, to }) => from === source && to === target)
        }
        onConnect={({ source: from, target: to }) => {
          onChange?.({ edges: [...definition.edges, { from, to, when: '' }] });
          onSelect(to);
        }}
      >
        <Background />
        <Controls showInteractive={false} fitViewOptions={FIT} />
        <KeepInView
          count={nodes.length}
          editing={Boolean(onChange)}
          focus={selected ?? active?.id ?? nodes[0]?.id}
        />
      </ReactFlow>
    </div>
  );
}
