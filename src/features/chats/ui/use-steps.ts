import { useLiveQuery } from 'dexie-react-hooks';
import { useMemo, useState } from 'react';
import { endBelow } from '@/core/chat/branch-end';
import type { Activity } from '@/core/chat/records';
import { readSince, type Step } from '@/core/chat/transcript';
import { db } from '@/kit/db';

const PAGE = 100;

interface View {
  steps: Step[];
  running: boolean;
  activity?: Activity;
  /** The newest entry on any branch. */
  newestId: string;
  /** The steps are those of another branch than the chat is on, since the entry to show is there. */
  isAside?: true;
}

/** Remembers its last answer, so that each new step costs one small read in any length of chat. */
function createReader(chatId: string, pages: number, at: string | null): () => Promise<View> {
  let firstDepth: number | undefined;
  let known: Step[] = [];
  // Once the entry has been on the chat's branch, it is the user who leaves it.
  let wasInView = false;
  let aside: Step[] | undefined;
  return () =>
    db.transaction('r', [db.chats, db.runs, db.entries, db.calls], async () => {
      const chat = await db.chats.get(chatId);
      const leafId = chat?.leafId ?? null;
      const depth = leafId === null ? 0 : ((await db.entries.get(leafId))?.depth ?? 0);
      // The first row stays put while the chat grows, or everything in view would shift.
      if (firstDepth === undefined || firstDepth >= depth) {
        const wanted = at === null ? undefined : await db.entries.get(at);
        firstDepth = Math.min(depth - pages * PAGE, (wanted?.depth ?? Infinity) - PAGE / 2);
      }
      const from = firstDepth;
      const steps = await readSince(db, leafId, (entry) => entry.depth <= from, known);
      // Only the newest step can still change.
      known = steps.slice(0, -1);
      const run = await db.runs.get(chatId);
      const newestId = [leafId ?? '', chat?.leftLeafId ?? ''].sort()[1] ?? '';
      const elsewhere =
        at !== null && !steps.some(({ entry }) => entry.id === at) && (await db.entries.get(at));
      if (elsewhere && elsewhere.chatId === chatId && !wasInView) {
        aside ??= await readSince(db, (await endBelow(db, elsewhere)).id, (entry) => entry.depth <= from);
        return { steps: aside, running: false, newestId, isAside: true };
      }
      wasInView = true;
      return { steps, running: run?.state.status === 'running', activity: run?.activity, newestId };
    });
}

interface Steps {
  view: View | undefined;
  loadOlder: () => void;
  /** Keeps only the last page. */
  dropOlder: () => void;
}

/** The end of a chat, back to the entry `at` if there is one, and a way to reach further back. */
export function useSteps(chatId: string, at: string | null): Steps {
  const [reach, setReach] = useState({ pages: 1, at });
  const read = useMemo(() => createReader(chatId, reach.pages, reach.at), [chatId, reach]);
  const view = useLiveQuery(read, [read]);
  const pages = Math.floor((view?.steps.length ?? 0) / PAGE) + 1;
  const hasOlder = Boolean(view?.steps[0]?.entry.parentId);
  return {
    view,
    loadOlder: () => hasOlder && pages !== reach.pages && setReach({ ...reach, pages }),
    dropOlder: () => pages > 3 && setReach({ pages: 1, at: null }),
  };
}
