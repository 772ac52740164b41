import { BaseEdge, EdgeLabelRenderer, getBezierPath, type Edge, type EdgeProps } from '@xyflow/react';
import type { ReactElement } from 'react';
import { t } from '@/kit/i18n';

export type Line = Edge<{ condition: string; onOpen: () => void }>;

/** An edge with all of its condition, wrapped, which opens the node that it leads to. */
export function EdgeLine({ id, data, markerEnd, style, ...ends }: EdgeProps<Line>): ReactElement {
  const [path, x, y] = getBezierPath(ends);
  // The middle of an edge that passes a row of nodes can lie behind one, and the gap above its target is free.
  const isLong = ends.targetY - ends.sourceY > 140;
  const [left, top] = isLong ? [ends.targetX, ends.targetY - 34] : [x, y];
  return (
    <>
      <BaseEdge id={id} path={path} markerEnd={markerEnd} style={style} />
      {data?.condition && (
        <EdgeLabelRenderer>
          <button
            className="nopan pointer-events-auto absolute z-1002 w-max max-w-60 rounded-md border bg-raised px-1.5 py-0.5 text-xs text-ink wrap-anywhere"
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
