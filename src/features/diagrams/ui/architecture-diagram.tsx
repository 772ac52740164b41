import { FileText, Maximize, ZoomIn, ZoomOut } from 'lucide-react';
import {
  useId,
  useMemo,
  useRef,
  useState,
  type KeyboardEvent,
  type PointerEvent,
  type ReactElement,
} from 'react';
import { Button, IconButton } from '@/kit/button';
import { Input } from '@/kit/field';
import { t } from '@/kit/i18n';
import { boundsOf, layOut, parseArchitecture, type Architecture, type Point } from './architecture';
import { EdgeShape, exportSvg, PartShape } from './architecture-shapes';
import { DiagramFrame, InvalidDiagram } from './frame';
import { useOpenFile } from './use-open-file';

const ARROWS: Record<string, Point> = {
  ArrowLeft: { x: -16, y: 0 },
  ArrowRight: { x: 16, y: 0 },
  ArrowUp: { x: 0, y: -16 },
  ArrowDown: { x: 0, y: 16 },
};

function Canvas({ diagram, code }: { diagram: Architecture; code: string }): ReactElement {
  const [parts, setParts] = useState(() => layOut(diagram));
  const [view, setView] = useState(() => boundsOf(parts));
  const [height] = useState(Math.min(Math.max(view.height, 200), 520));
  const [query, setQuery] = useState('');
  const [selectedId, select] = useState<string>();
  const svg = useRef<SVGSVGElement>(null);
  /** Without an id, the canvas is being dragged. */
  const drag = useRef<(Point & { id?: string }) | null>(null);
  const arrowId = useId();
  const openFile = useOpenFile();

  const wanted = query.trim().toLowerCase();
  const found = parts.filter(
    ({ id, label, group, description, path }) =>
      wanted && [label ?? id, group, description, path].join('\n').toLowerCase().includes(wanted),
  );
  const selected = parts.find(({ id }) => id === selectedId);
  const groups = [...new Set(parts.map(({ group }) => group))];

  function move(id: string | undefined, { x, y }: Point): void {
    if (id === undefined) setView((box) => ({ ...box, x: box.x - x, y: box.y - y }));
    else
      setParts((all) =>
        all.map((part) => (part.id === id ? { ...part, x: part.x + x, y: part.y + y } : part)),
      );
  }
  function zoom(factor: number): void {
    setView((box) => ({
      x: box.x + (box.width * (1 - factor)) / 2,
      y: box.y + (box.height * (1 - factor)) / 2,
      width: box.width * factor,
      height: box.height * factor,
    }));
  }
  function grab(event: PointerEvent, id?: string): void {
    event.stopPropagation();
    svg.current?.setPointerCapture(event.pointerId);
    drag.current = { id, x: event.clientX, y: event.clientY };
    select(id);
  }
  function follow({ clientX: x, clientY: y }: PointerEvent): void {
    const from = drag.current;
    const scale = svg.current?.getScreenCTM()?.a;
    if (!from || !scale) return;
    move(from.id, { x: (x - from.x) / scale, y: (y - from.y) / scale });
    drag.current = { ...from, x, y };
  }
  function nudge(event: KeyboardEvent, id?: string): void {
    const step = ARROWS[event.key];
    if (!step) return;
    event.preventDefault();
    event.stopPropagation();
    move(id, step);
  }
  function showNextFound(): void {
    const next = found[(found.findIndex(({ id }) => id === selectedId) + 1) % found.length];
    if (!next) return;
    select(next.id);
    setView({ ...view, x: next.x - view.width / 2, y: next.y - view.height / 2 });
  }

  const tools = (
    <>
      <span role="status" className="text-xs text-muted">
        {wanted && t('diagram.found', { count: found.length })}
      </span>
      <Input
        type="search"
        aria-label={t('diagram.find')}
        placeholder={t('diagram.find')}
        className="max-h-7 max-w-32"
        value={query}
        onChange={(event) => setQuery(event.target.value)}
        onKeyDown={({ key }) => key === 'Enter' && showNextFound()}
      />
      <IconButton icon={ZoomIn} label={t('diagram.zoomIn')} onClick={() => zoom(0.8)} />
      <IconButton icon={ZoomOut} label={t('diagram.zoomOut')} onClick={() => zoom(1.25)} />
      <IconButton icon={Maximize} label={t('diagram.fit')} onClick={() => setView(boundsOf(parts))} />
    </>
  );
  const exports = {
    SVG: () => exportSvg(svg.current as SVGSVGElement, boundsOf(parts)),
    JSON: () =>
      JSON.stringify(
        {
          ...diagram,
          nodes: parts.map((part) => ({ ...part, x: Math.round(part.x), y: Math.round(part.y) })),
        },
        null,
        2,
      ),
  };
  return (
    <DiagramFrame
      title={diagram.title || t('diagram.label')}
      language="json"
      code={code}
      tools={tools}
      exports={exports}
    >
      <svg
        ref={svg}
        tabIndex={0}
        height={height}
        viewBox={`${view.x} ${view.y} ${view.width} ${view.height}`}
        className="w-full cursor-grab touch-none select-none"
        onPointerDown={grab}
        onPointerMove={follow}
        onLostPointerCapture={() => (drag.current = null)}
        onKeyDown={nudge}
      >
        <rect {...view} fill="var(--color-canvas)" />
        <marker
          id={arrowId}
          viewBox="0 0 8 8"
          refX={7}
          refY={4}
          markerWidth={8}
          markerHeight={8}
          orient="auto"
        >
          <path d="M0,0 L8,4 L0,8 z" fill="var(--color-muted)" />
        </marker>
        {diagram.edges.map((edge, index) => (
          <EdgeShape
            key={index}
            edge={edge}
            parts={parts}
            arrowId={arrowId}
            hasReverse={diagram.edges.some(({ from, to }) => from === edge.to && to === edge.from)}
          />
        ))}
        {parts.map((part) => (
          <PartShape
            key={part.id}
            part={part}
            groups={groups}
            marked={part === selected || found.includes(part)}
            opacity={wanted && !found.includes(part) ? 0.35 : 1}
            onFocus={() => select(part.id)}
            onPointerDown={(event) => grab(event, part.id)}
            onKeyDown={(event) =>
              event.key === 'Enter' && part.path ? openFile?.(part.path) : nudge(event, part.id)
            }
          />
        ))}
      </svg>
      <figcaption className="flex min-h-9 flex-wrap items-center gap-x-2 border-t px-3 py-1 text-muted wrap-anywhere">
        {selected && <span className="font-medium text-ink">{selected.label ?? selected.id}</span>}
        <span className="flex-1">{selected ? selected.description : t('diagram.hint')}</span>
        {selected?.path && (
          <Button icon={FileText} disabled={!openFile} onClick={() => openFile?.(selected.path ?? '')}>
            {selected.path}
          </Button>
        )}
      </figcaption>
    </DiagramFrame>
  );
}

export function ArchitectureDiagram({ code }: { code: string }): ReactElement {
  const diagram = useMemo(() => parseArchitecture(code), [code]);
  return typeof diagram === 'string' ? (
    <InvalidDiagram cause={diagram} language="json" code={code} />
  ) : (
    <Canvas key={code} diagram={diagram} code={code} />
  );
}
