import { ArrowDown } from 'lucide-react';
import { memo, useEffect, useEffectEvent, useRef, useState, type ReactElement } from 'react';
import { Virtualizer, type VirtualizerHandle } from 'virtua';
import { IconButton } from '@/kit/button';
import { t } from '@/kit/i18n';
import { Slot } from '@/kit/slots';
import { Pane, Spinner } from '@/kit/states';
import { AsideNotice } from './aside-notice';
import { BranchSwitch, useBranches } from './branches';
import { CallGroup } from './call-group';
import { AnswerWarning, ReadingRow, SegmentStart } from './context-rows';
import { AssistantMessage } from './messages';
import { QuestionCard } from './question-card';
import { rowsOf, showsEntry, type Row } from './rows';
import { useStreamId } from './streams';
import { TurnEnd } from './turn-end';
import { useChanges } from './use-changes';
import { useFollow } from './use-follow';
import { useSteps } from './use-steps';
import { UserTurn } from './user-turn';

const LOAD_OLDER_WITHIN = 600;
const MAX_ROWS = 300;
const COLUMN = 'mx-auto w-full max-w-3xl px-3 md:px-5';

const RowContent = memo(function RowContent({ chatId, row }: { chatId: string; row: Row }): ReactElement {
  switch (row.kind) {
    case 'user':
      return <UserTurn entry={row.entry} />;
    case 'assistant':
      return <AssistantMessage chatId={chatId} id={row.key} entry={row.entry} />;
    case 'calls':
      return <CallGroup name={row.name} calls={row.calls} />;
    case 'question':
      return <QuestionCard call={row.call} />;
    case 'changes':
      return <Slot of="changes.turn" chatId={chatId} turnId={row.turnId} sets={row.sets} />;
    case 'segment':
      return <SegmentStart entry={row.entry} />;
    case 'note':
      return <row.view entry={row.entry} />;
    case 'reading':
      return <ReadingRow reading={row.reading} />;
    case 'warning':
      return <AnswerWarning entry={row.entry} />;
    case 'end':
      return <TurnEnd answer={row.answer} />;
    case 'branches':
      return <BranchSwitch chatId={chatId} ids={row.ids} at={row.at} />;
  }
});

/** It opens at the entry `at`, or else at its end. */
export function Transcript({ chatId, at }: { chatId: string; at: string | null }): ReactElement {
  const viewport = useRef<HTMLDivElement>(null);
  const { following, jumpToEnd, onRowsResized } = useFollow(viewport, at === null);
  const list = useRef<VirtualizerHandle>(null);
  const { view, loadOlder, dropOlder } = useSteps(chatId, at);
  const branchesInUse = useBranches(chatId);
  const branches = (!view?.isAside && branchesInUse) || new Map();
  const streamId = useStreamId(chatId);

  const steps = view?.steps ?? [];
  const changes = useChanges(chatId, steps);
  const last = steps.at(-1)?.entry;
  // Ids are ordered by time, so a stream that is older than the newest entry is over.
  const streamKey = view?.running && streamId && streamId > view.newestId ? streamId : null;
  const rows = rowsOf(steps, {
    changes,
    branches,
    running: Boolean(view?.running),
    streamKey,
  });
  // A chat's first stream can be heard before any of its steps is read, and then has no row yet.
  const streamAt = streamKey ? rows.findLastIndex(({ key }) => key === streamKey) : -1;

  const [edges, setEdges] = useState({ first: steps[0], count: rows.length, startMoved: false });
  if (edges.first !== steps[0] || edges.count !== rows.length) {
    const startMoved = Boolean(edges.first) && steps[0]?.entry.depth !== edges.first?.entry.depth;
    setEdges({ first: steps[0], count: rows.length, startMoved });
  }

  const opened = useRef(false);
  const onNewTurn = useEffectEvent(() => {
    const index = opened.current ? -1 : rows.findIndex((row) => showsEntry(row, at));
    opened.current = true;
    if (index < 0) jumpToEnd();
    else list.current?.scrollToIndex(index, { align: 'center' });
  });
  const turnId = last?.turnId;
  useEffect(() => {
    if (turnId) onNewTurn();
  }, [turnId]);
  // Repeated calls fold into one row, so a whole page may not even fill the screen.
  const fillScreen = useEffectEvent(() => rows.length < 30 && loadOlder());
  useEffect(() => void fillScreen(), [edges.first]);
  // A run of thousands of steps must not keep them all. Those far above the screen load again on the way up.
  const forget = useEffectEvent(() => following && rows.length > MAX_ROWS && dropOlder());
  useEffect(() => void forget(), [edges.count]);

  return (
    <div className="relative flex min-h-0 flex-1 flex-col">
      {view?.isAside && at && (
        <div className={`${COLUMN} py-2`}>
          <AsideNotice chatId={chatId} at={at} />
        </div>
      )}
      <div
        ref={viewport}
        role="log"
        aria-live="off"
        aria-label={t('chat.conversation')}
        tabIndex={0}
        className="min-h-0 flex-1 overflow-y-auto contain-strict -outline-offset-2 [overflow-anchor:none]"
      >
        {/* The list turns pointer events off as it scrolls, which would restyle and repaint a whole answer. */}
        <div className="py-3 *:pointer-events-auto!">
          <Virtualizer
            ref={list}
            data={rows}
            scrollRef={viewport}
            shift={edges.startMoved}
            bufferSize={600}
            // An answer that grows by over a screen at once is past the list's end for a moment, and would be built anew.
            keepMounted={streamAt < 0 ? undefined : [streamAt]}
            onResize={onRowsResized}
            onScroll={(offset) => offset < LOAD_OLDER_WITHIN && !following && loadOlder()}
          >
            {(row) => (
              <div
                key={row.key}
                data-hit={row.key === at || undefined}
                className={`${COLUMN} ${row.kind === 'calls' || row.kind === 'end' ? '' : 'py-1.5'} ${showsEntry(row, at) ? 'rounded-xl bg-accent-soft' : ''}`}
              >
                <Pane>
                  <RowContent chatId={chatId} row={row} />
                </Pane>
              </div>
            )}
          </Virtualizer>
          <p role="status" className={`${COLUMN} flex h-7 items-center gap-2 text-muted`}>
            {(!view || view.running) && (
              <>
                <Spinner />
                {t(view ? `run.${view.activity ?? 'working'}` : 'common.loading')}
              </>
            )}
          </p>
        </div>
      </div>
      {!following && (
        <IconButton
          variant="plain"
          icon={ArrowDown}
          label={t('chat.jumpToEnd')}
          className="absolute bottom-3 left-1/2 -translate-x-1/2 shadow-md"
          onClick={jumpToEnd}
        />
      )}
    </div>
  );
}
