import type { ReactElement } from 'react';
import { DIMENSIONS, meanScore, type Verdict } from '@/features/work/contract';
import { t } from '@/kit/i18n';

const RADIUS = 62;

function pointAt(index: number, score: number): [x: number, y: number] {
  const angle = (2 * Math.PI * index) / DIMENSIONS.length;
  return [(Math.sin(angle) * RADIUS * score) / 10, (-Math.cos(angle) * RADIUS * score) / 10];
}

function shapeOf(scores: number[]): string {
  return scores.map((score, index) => pointAt(index, score).join()).join(' ');
}

export function ScoreChart({ scores }: Pick<Verdict, 'scores'>): ReactElement {
  const labels = DIMENSIONS.map((dimension) => `${t(`score.${dimension}`)} ${scores[dimension]}`);
  return (
    <svg
      role="img"
      aria-label={t('ideas.scores', { scores: labels.join(', ') })}
      viewBox="-145 -88 290 164"
      className="w-72 max-w-full shrink-0 text-[11px]"
    >
      {[2.5, 5, 7.5, 10].map((ring) => (
        <polygon key={ring} points={shapeOf(DIMENSIONS.map(() => ring))} className="fill-none stroke-line" />
      ))}
      <polygon
        points={shapeOf(DIMENSIONS.map((dimension) => scores[dimension]))}
        className="fill-accent/20 stroke-accent stroke-[1.5]"
      />
      <text textAnchor="middle" y={5} className="fill-ink text-sm font-semibold">
        {meanScore({ scores }).toFixed(1)}
      </text>
      {labels.map((label, index) => {
        const [x, y] = pointAt(index, 11.5);
        return (
          <text
            key={label}
            x={x}
            y={y + 4}
            textAnchor={index === 0 ? 'middle' : x > 0 ? 'start' : 'end'}
            className="fill-muted"
          >
            {label}
          </text>
        );
      })}
    </svg>
  );
}
