import { create } from 'zustand';
import { PROGRESS_CHANNEL } from '@/features/commands/contract';
import type { CallProgress } from '@/sandbox/kernel/protocol';

const MAX_CALLS = 16;

/** The latest word from each running command, from whichever tab runs it. */
export const useProgress = create<Record<string, CallProgress>>(() => ({}));

new BroadcastChannel(PROGRESS_CHANNEL).onmessage = ({ data }: MessageEvent<CallProgress>) => {
  const others = Object.entries(useProgress.getState()).filter(([callId]) => callId !== data.callId);
  useProgress.setState(Object.fromEntries([...others.slice(-MAX_CALLS), [data.callId, data]]), true);
};
