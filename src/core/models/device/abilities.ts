/** wllama's build needs 64-bit WebAssembly memory, which Safari lacks. */
export function canRunModels(): boolean {
  try {
    return Boolean(new WebAssembly.Memory({ address: 'i64', initial: 0n } as never));
  } catch {
    return false;
  }
}

/** A fallback adapter is the processor again, only slower. llama.cpp needs half floats, and JSPI to wait for the card. */
export async function hasGraphicsCard(): Promise<boolean> {
  if (!('gpu' in navigator) || !('Suspending' in WebAssembly)) return false;
  const adapter = await navigator.gpu.requestAdapter();
  return Boolean(adapter && !adapter.info.isFallbackAdapter && adapter.features.has('shader-f16'));
}

/** Threads need a page that its host has isolated. Half the count leaves out hyper-threads and slow cores. */
export function threadCount(): number {
  const cores = crossOriginIsolated ? navigator.hardwareConcurrency : 1;
  return Math.max(Math.min(cores, 2), Math.floor(cores / 2));
}
