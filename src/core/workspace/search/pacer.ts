/**
 * For a long loop: returns a pause to await once it has worked for `ms`, and else null. Without pauses the worker
 * would answer nobody, and a search that is merely large would be taken for a runaway pattern.
 */
export function pacer(ms: number): () => Promise<void> | null {
  let since = performance.now();
  const pause = async (): Promise<void> => {
    await new Promise((resolve) => setTimeout(resolve));
    since = performance.now();
  };
  return () => (performance.now() - since > ms ? pause() : null);
}
