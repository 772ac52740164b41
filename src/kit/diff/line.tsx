import { clsx } from 'clsx';
import { MessageSquarePlus } from 'lucide-react';
import { useMemo, type ReactElement } from 'react';
import { t } from '@/kit/i18n';
import type { Token } from '@/kit/markdown/highlighter';
import { changedWords, piecesOf } from './changed-words';
import type { DiffLine } from './diff-lines';

const LOOKS = {
  added: { Text: 'ins', sign: '+', line: 'bg-good-soft', word: 'bg-good/12' },
  removed: { Text: 'del', sign: '−', line: 'bg-bad-soft', word: 'bg-bad/10' },
  same: { Text: 'span', sign: '', line: '', word: '' },
} as const;

interface LineProps {
  line: DiffLine;
  /** The line that it replaces, or that replaces it. */
  counterpart: DiffLine | undefined;
  /** A narrow diff shows only the last that it has. */
  numbers: (number | undefined)[];
  tokens: Token[] | undefined;
  /** Tab stops at one line of a diff, and the arrow keys reach the others. */
  tabStop: boolean;
  onComment?: (line: DiffLine) => void;
}

export function Line({ line, counterpart, numbers, tokens, tabStop, onComment }: LineProps): ReactElement {
  const { kind, text } = line;
  const { Text, ...look } = LOOKS[kind === 'added' || kind === 'removed' ? kind : 'same'];
  const pieces = useMemo(() => {
    const stretches = !counterpart
      ? []
      : kind === 'added'
        ? changedWords(counterpart.text, text).added
        : changedWords(text, counterpart.text).removed;
    // A line in which hidden characters were spelled out stays plain.
    return piecesOf(
      tokens?.map(([content]) => content).join('') === text ? tokens : [[text, undefined]],
      stretches,
    );
  }, [kind, text, counterpart, tokens]);
  return (
    <div className={clsx('group/line relative flex min-w-0', look.line, onComment && 'pointer-coarse:pl-4')}>
      <span aria-hidden className="flex shrink-0 text-right text-muted select-none">
        {numbers.map((number, index) => (
          <span key={index} className="w-9 @max-xl:hidden">
            {number}
          </span>
        ))}
        <span className="w-9 @xl:hidden">{numbers.findLast(Boolean)}</span>
        <span className="w-6 text-center">{look.sign}</span>
      </span>
      <Text className="min-w-0 pr-2 whitespace-pre-wrap no-underline wrap-anywhere [tab-size:4]">
        {pieces.map(({ text: piece, color, changed }, index) => (
          <span key={index} style={{ color }} className={changed ? look.word : undefined}>
            {piece}
          </span>
        ))}
      </Text>
      {onComment && (
        <button
          type="button"
          aria-label={t(kind === 'removed' ? 'review.commentOnOld' : 'review.commentOn', {
            line: line.newNumber ?? line.oldNumber ?? 0,
          })}
          data-line
          tabIndex={tabStop ? 0 : -1}
          className="absolute top-0 left-0 rounded bg-accent p-0.5 text-on-accent opacity-0 group-hover/line:opacity-100 focus-visible:opacity-100 pointer-coarse:flex pointer-coarse:h-full pointer-coarse:w-16 pointer-coarse:bg-transparent pointer-coarse:text-accent pointer-coarse:opacity-100"
          onClick={() => onComment(line)}
        >
          <MessageSquarePlus />
        </button>
      )}
    </div>
  );
}
