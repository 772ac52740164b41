import type { ComponentProps, ReactElement } from 'react';
import { curveOf, NODE, type Architecture, type Box, type Part } from './architecture';

const GROUP_COLORS = ['#6670e0', '#2f9e63', '#d9822b', '#c2569b', '#2b9bb8', '#c9504f'];

/** Cuts to a width in Latin letters, of which a Chinese character takes two. */
function fit(text: string, width: number): string {
  let room = width;
  const kept = Array.from(text).filter((letter) => (room -= letter > '\u2E80' ? 1.9 : 1) >= 0);
  return room < 0 ? `${kept.slice(0, -1).join('')}…` : text;
}

export function EdgeShape({
  edge,
  parts,
  arrowId,
  hasReverse,
}: {
  edge: Architecture['edges'][number];
  parts: Part[];
  arrowId: string;
  hasReverse: boolean;
}): ReactElement {
  const [from, to] = [edge.from, edge.to].map((end) => parts.find(({ id }) => id === end)) as [Part, Part];
  const { path, middle, side } = curveOf(from, to);
  const shift = hasReverse ? side : 0;
  return (
    <g>
      <path d={path} fill="none" stroke="var(--color-muted)" markerEnd={`url(#${arrowId})`} />
      <text
        {...middle}
        dx={shift * 4}
        dy={4}
        fontSize={11}
        textAnchor={shift === 0 ? 'middle' : shift > 0 ? 'start' : 'end'}
        fill="var(--color-muted)"
        stroke="var(--color-canvas)"
        strokeWidth={4}
        paintOrder="stroke"
      >
        {fit(edge.label ?? '', 28)}
      </text>
    </g>
  );
}

interface PartProps extends Omit<ComponentProps<'g'>, 'part'> {
  part: Part;
  groups: (string | undefined)[];
  marked: boolean;
}

export function PartShape({ part, groups, marked, ...props }: PartProps): ReactElement {
  const { id, label = id, group, x, y } = part;
  const color = GROUP_COLORS[groups.indexOf(group) % GROUP_COLORS.length];
  return (
    <g
      role="button"
      tabIndex={0}
      aria-label={label}
      transform={`translate(${x} ${y})`}
      textAnchor="middle"
      {...props}
    >
      <title>{label}</title>
      <rect
        x={-NODE.width / 2}
        y={-NODE.height / 2}
        {...NODE}
        rx={8}
        fill={marked ? 'var(--color-accent-soft)' : 'var(--color-raised)'}
        stroke={color}
        strokeWidth={marked ? 3 : 1.5}
      />
      <text y={group ? -2 : 5} fontSize={13} fontWeight={600} fill="var(--color-ink)">
        {fit(label, 21)}
      </text>
      <text y={15} fontSize={11} fill="var(--color-muted)">
        {fit(group ?? '', 26)}
      </text>
    </g>
  );
}

/** The whole diagram, with the colours that the page's variables have now. */
export function exportSvg(shown: SVGSVGElement, { x, y, width, height }: Box): string {
  const copy = shown.cloneNode(true) as SVGSVGElement;
  const originals = shown.querySelectorAll('*');
  for (const [index, shape] of copy.querySelectorAll('*').entries()) {
    for (const paint of ['fill', 'stroke'] as const) {
      if (shape.getAttribute(paint)?.startsWith('var('))
        shape.setAttribute(paint, getComputedStyle(originals[index] as Element)[paint]);
    }
    for (const name of ['opacity', 'tabindex', 'role', 'class']) shape.removeAttribute(name);
  }
  const set = (shape: Element | null, values: object): void =>
    Object.entries(values).forEach(([name, value]) => shape?.setAttribute(name, String(value)));
  set(copy, {
    viewBox: `${x} ${y} ${width} ${height}`,
    width,
    height,
    'font-family': 'system-ui, sans-serif',
  });
  set(copy.querySelector('rect'), { x, y, width, height });
  return new XMLSerializer().serializeToString(copy);
}
