import { on, type EventEmitter } from 'node:events';
import fs from 'node:fs';
import type { Page } from '@playwright/test';

/** The returned function gives the CPU time that the page's main thread has used since, in ms. */
export async function watchCpu(page: Page) {
  const session = await page.context().newCDPSession(page);
  await session.send('Performance.enable');
  const read = async () => {
    const { metrics } = await session.send('Performance.getMetrics');
    return metrics.find(({ name }) => name === 'ThreadTime').value * 1000;
  };
  const start = await read();
  return async () => {
    const spent = (await read()) - start;
    await session.detach();
    return spent;
  };
}

/** Traces until the returned function is called. That gives the CPU time of the longest main-thread task, in ms. */
export async function watchTasks(page: Page) {
  const browser = page.context().browser();
  await browser.startTracing(page, { categories: ['toplevel'] });
  return async () => {
    const { traceEvents } = JSON.parse((await browser.stopTracing()).toString());
    const mains = new Set(
      traceEvents.filter(({ args }) => args?.name === 'CrRendererMain').map(({ tid }) => tid),
    );
    const tasks = traceEvents.filter(({ tid, tdur }) => tdur && mains.has(tid));
    if (tasks.length === 0) throw new Error('The trace holds no task.');
    return tasks.reduce((longest, { tdur }) => Math.max(longest, tdur), 0) / 1000;
  };
}

/** The live heap of the page and all its workers, array buffers included, in MB. */
export async function heapSize(page: Page) {
  const session = await page.context().newCDPSession(page);
  await session.send('HeapProfiler.collectGarbage');
  const heaps = [await session.send('Runtime.getHeapUsage')];
  const { targetInfos } = await session.send('Target.getTargets');
  for (const { targetId } of targetInfos.filter(({ type }) => type === 'worker')) {
    const { sessionId } = await session.send('Target.attachToTarget', { targetId });
    const ask = async (method: string) => {
      const messages = on(session as unknown as EventEmitter, 'Target.receivedMessageFromTarget');
      await session.send('Target.sendMessageToTarget', {
        sessionId,
        message: JSON.stringify({ id: 1, method }),
      });
      // A worker sends events too, which have no id.
      for await (const [received] of messages) {
        const { id, result, error } = JSON.parse(received.message);
        if (error) throw new Error(`${method}: ${error.message}`);
        if (received.sessionId === sessionId && id === 1) return result;
      }
    };
    await ask('HeapProfiler.collectGarbage');
    heaps.push(await ask('Runtime.getHeapUsage'));
  }
  await session.detach();
  return heaps.reduce((sum, heap) => sum + heap.usedSize + heap.backingStorageSize, 0) / 1e6;
}

/** The most memory that any of the browser's renderer processes has ever had resident, in MB. Only Linux tells. */
export async function peakMemory(page: Page) {
  const session = await page.context().browser().newBrowserCDPSession();
  const { processInfo } = await session.send('SystemInfo.getProcessInfo');
  await session.detach();
  const peaks = processInfo
    .filter(({ type }) => type === 'renderer')
    .map(({ id }) => Number(/^VmHWM:\s*(\d+) kB/m.exec(fs.readFileSync(`/proc/${id}/status`, 'utf8'))[1]));
  return (Math.max(...peaks) * 1024) / 1e6;
}
