import { Fragment, useMemo, useState, type ReactElement, type ReactNode } from 'react';
import { endingOf } from '@/base/media';
import { Button } from '@/kit/button';
import { stepFocus } from '@/kit/focus';
import { t } from '@/kit/i18n';
import { useHighlight } from '@/kit/markdown/use-highlight';
import { pairsOf, type DiffLine, type TextDiff } from './diff-lines';
import { Line } from './line';

const LINES_AT_FIRST = 200;
const LINES_OF_A_DELETED_FILE = 12;
const LINES_A_CLICK = 2000;

/** What a review adds to one file's diff. */
export interface DiffExtras {
  split?: boolean;
  /** Shown above the diff. */
  notice?: ReactNode;
  hunkActions?: (hunk: number) => ReactNode;
  onComment?: (line: DiffLine) => void;
  below?: (line: DiffLine) => ReactNode;
}

export function DiffBody({
  path,
  diff,
  extras,
}: {
  path: string;
  diff: TextDiff;
  extras: DiffExtras;
}): ReactElement | null {
  const { split, hunkActions, onComment, below } = extras;
  const [shown, setShown] = useState(diff.isEmptied ? LINES_OF_A_DELETED_FILE : LINES_AT_FIRST);
  const pairs = useMemo(() => pairsOf(diff.lines), [diff]);
  const counterparts = useMemo(
    () =>
      new Map(
        pairs.flatMap(([left, right]) =>
          left?.kind === 'removed' && right?.kind === 'added'
            ? [
                [left, right],
                [right, left],
              ]
            : [],
        ),
      ),
    [pairs],
  );
  const oldTokens = useHighlight(endingOf(path), diff.oldCode);
  const newTokens = useHighlight(endingOf(path), diff.newCode);
  if (diff.lines.length === 0) return null;
  const firstChange = diff.lines.find(({ kind }) => kind === 'added' || kind === 'removed');

  function cell(line: DiffLine | undefined, numbers: (number | undefined)[]): ReactElement {
    if (!line) return <div className="bg-sunken" />;
    if (line.kind === 'no-newline')
      return <div className="bg-sunken pl-14 text-muted">{t('changes.noNewline')}</div>;
    const tokens = line.newNumber ? newTokens[line.newNumber - 1] : oldTokens[(line.oldNumber ?? 0) - 1];
    return (
      <Line
        line={line}
        counterpart={counterparts.get(line)}
        numbers={numbers}
        tokens={tokens}
        tabStop={line === firstChange}
        onComment={onComment}
      />
    );
  }

  function row([left, right]: (DiffLine | undefined)[]): ReactNode {
    if (left?.kind === 'hunk') {
      const actions = diff.hunks > 1 && hunkActions?.(left.hunk ?? 0);
      if (!actions) return left.hunk !== 0 && <div className="bg-sunken pl-14 text-muted">⋯</div>;
      return (
        <div className="flex items-center justify-between bg-sunken pr-2 pl-3 font-sans text-muted">
          {t('review.hunk', { number: (left.hunk ?? 0) + 1, total: diff.hunks })}
          {actions}
        </div>
      );
    }
    return (
      <>
        {split ? (
          <div className="grid grid-cols-2 divide-x">
            {cell(left, [left?.oldNumber])}
            {cell(right, [right?.newNumber])}
          </div>
        ) : (
          cell(left, [left?.oldNumber, left?.newNumber])
        )}
        {left && below?.(left)}
        {right && right !== left && below?.(right)}
      </>
    );
  }

  const rows = split ? pairs : diff.lines.map((line) => [line]);
  return (
    <div className="@container">
      <div className="font-mono text-xs leading-5" onKeyDown={(event) => stepFocus(event, '[data-line]')}>
        {rows.slice(0, shown).map((lines, index) => (
          <Fragment key={index}>{row(lines)}</Fragment>
        ))}
      </div>
      {rows.length > shown && (
        <Button variant="ghost" className="w-full" onClick={() => setShown(shown + LINES_A_CLICK)}>
          {t('changes.moreLines', { count: rows.length - shown })}
        </Button>
      )}
    </div>
  );
}
