import { useLiveQuery } from 'dexie-react-hooks';
import { useEffect, useState } from 'react';
import { create } from 'zustand';
import { STREAM_CHANNEL, type PartialReply } from '@/core/chat/records';
import { db } from '@/kit/db';
import { createPace } from '@/kit/markdown/pace';

const MAX_STREAMS = 32;

/** The newest text of each chat's answer, from whichever tab runs it. */
const useStreams = create<Record<string, PartialReply>>(() => ({}));

new BroadcastChannel(STREAM_CHANNEL).onmessage = ({ data }: MessageEvent<PartialReply>) => {
  const others = Object.entries(useStreams.getState()).filter(([chatId]) => chatId !== data.chatId);
  useStreams.setState(Object.fromEntries([...others.slice(-MAX_STREAMS), [data.chatId, data]]), true);
};

/** The entry that the chat's latest stream will become. The stored copy serves a tab that opens in a lull. */
export function useStreamId(chatId: string): string | undefined {
  const heard = useStreams((streams) => streams[chatId]?.entryId);
  const needsStored = !heard;
  const stored = useLiveQuery(
    async () => (needsStored ? (await db.partials.get(chatId))?.entryId : undefined),
    [chatId, needsStored],
  );
  return heard ?? stored;
}

function lastHeard(chatId: string, entryId: string | null): PartialReply | undefined {
  const reply = useStreams.getState()[chatId];
  return reply?.entryId === entryId ? reply : undefined;
}

/** Follows a stream as often as it is worth drawing. What comes in a rest costs no render. */
function usePaced(chatId: string, entryId: string | null): PartialReply | undefined {
  const [shown, setShown] = useState(() => lastHeard(chatId, entryId));
  useEffect(() => {
    if (entryId === null) return;
    const restAfter = createPace();
    let last: PartialReply | undefined;
    let resting: ReturnType<typeof setTimeout> | undefined;
    function show(): void {
      const reply = lastHeard(chatId, entryId);
      resting = undefined;
      if (!reply || reply === last) return;
      setShown((last = reply));
      resting = setTimeout(show, restAfter(reply.text));
    }
    show();
    const unsubscribe = useStreams.subscribe(() => resting ?? show());
    return () => {
      unsubscribe();
      clearTimeout(resting);
    };
  }, [chatId, entryId]);
  return shown?.entryId === entryId ? shown : undefined;
}

export function useStream(chatId: string, entryId: string | null): PartialReply | undefined {
  const heard = usePaced(chatId, entryId);
  const needsStored = entryId !== null && !heard;
  const stored = useLiveQuery(
    () => (needsStored ? db.partials.get(chatId) : undefined),
    [chatId, needsStored],
  );
  return heard ?? (stored?.entryId === entryId ? stored : undefined);
}
