/** Long enough for another tab's worker to hear of the same work, and to ask for its lock. */
const HEAD_START_MS = 1000;

/**
 * Any tab may run any chat, but one that was opened before a deployment may be unable to load its parts. Returns
 * a wait that lets a tab with a later build go first. With no such tab left, this one still does the work.
 */
export function yieldToLaterBuilds(build: string): () => Promise<void> {
  const channel = new BroadcastChannel('deskhand-builds');
  let superseded = false;
  channel.addEventListener('message', ({ data }) => (superseded = data !== build));
  channel.postMessage(build);
  return async () => {
    if (superseded) await new Promise((resolve) => setTimeout(resolve, HEAD_START_MS));
  };
}
