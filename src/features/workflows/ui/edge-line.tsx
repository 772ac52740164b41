import { BaseEdge, EdgeLabelRenderer, getBezierPath, type Edge, type EdgeProps } from '@xyflow/react';
import type { ReactElement } from 'react';
import { t } from '@/kit/i18n';

export type Line = Edge<{
  condition: string;
  /** The end at which no other condition is written, if there is one. */
  freeEnd: 'source' | 'target' | undefined;
  onOpen: () => void;
}>;

/** Half of the gap between two rows of nodes. */
const HALF_GAP = 24;

/** An edge with all of its condition, wrapped, which opens the node that it leads to. */
export function EdgeLine({ id, data, markerEnd, style, ...ends }: EdgeProps<Line>): ReactElement {
  const [path, x, y] = getBezierPath(ends);
  // The middles of two edges that part from one node are too close for both conditions.
  const places = {
    target: [ends.targetX, ends.targetY - HALF_GAP],
    source: [ends.sourceX, ends.sourceY + HALF_GAP],
    middle: [x, y],
  };
  const [left, top] = places[data?.freeEnd ?? 'middle'];
  return (
    <>
      <BaseEdge id={id} path={path} markerEnd={markerEnd} style={style} />
      {data?.condition && (
        <EdgeLabelRenderer>
          <button
            className="nopan pointer-events-auto absolute z-1002 w-max max-w-56 rounded-md border bg-raised px-1.5 py-0.5 text-xs text-ink wrap-anywhere"
            style={{ transform: `translate(-50%, -50%) translate(${left}px, ${top}px)` }}
            onClick={(event) => {
              event.stopPropagation();
              data.onOpen();
            }}
          >
            <span className="text-muted">{t('workflow.if')}</span>{' '}
            <span className="font-mono">{data.condition}</span>
          </button>
        </EdgeLabelRenderer>
      )}
    </>
  );
}
