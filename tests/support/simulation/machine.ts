import Dexie from 'dexie';
import { IDBFactory } from 'fake-indexeddb';
import { vi } from 'vitest';
import { createEngine } from '@/app/engine/engine';
import { DeskhandError, fromFailure } from '@/base/errors';
import { watchJournal, watchRuns } from '@/core/agent/runner';
import { connectModels } from '@/core/models/connect';
import type { Runtime } from '@/core/operations/operation';
import { watchWorkflows } from '@/features/workflows/engine/watch';
import { atomically } from '@/store/db';
import { openTestDb } from '../database';
import { createLocks, interceptWrites } from '../engine';
import { nodeDisk } from '../node-disk';
import { HANGING_TEXT } from './script';

/** The `write`th write either ends the worker for good, or fails while the worker lives on. */
export interface Fault {
  kind: 'crash' | 'fail';
  write: number;
}

export type Rows = Record<string, unknown[]>;

/** A fault that a test builds into each worker, to show that the simulation notices. */
export type Plant = (runtime: Runtime) => Runtime;

export const INJECTED = 'Injected fault';

export const pause = () => new Promise<void>((resolve) => setTimeout(resolve, 2));

/** A database and a disk, and the worker that runs on them. A restart keeps nothing but those two. */
export class Machine {
  runtime!: Runtime;
  fault?: Fault;
  writes = 0;
  crashed = false;
  /** Whether the worker waits for the rest of an answer that never ends. */
  hanging = false;
  /** What reached the tab as an uncaught error. */
  readonly errors: unknown[] = [];
  onDiskWritten = () => {};
  private readonly indexedDB = new IDBFactory();
  private end = () => {};
  private busy = new Set<string>();

  constructor(
    private readonly base: Runtime,
    private readonly root: string,
    private readonly plant: Plant = (runtime) => runtime,
  ) {}

  get db() {
    return this.runtime.db;
  }

  /** Whether the worker is running a chat or writing to the disk. A workflow holds its lock while it waits, too. */
  get isBusy() {
    return [...this.busy].some((name) => !name.startsWith('workflow:'));
  }

  async start(rows: Rows = {}) {
    this.stop();
    this.crashed = this.hanging = false;
    let alive = true;
    const { storagemutated } = Dexie.on;
    const earlier = new Set(storagemutated.subscribers);
    const beforeWrite = (error: Error) => {
      if (!alive) throw new Error(INJECTED);
      if (++this.writes !== this.fault?.write) return;
      if (this.fault.kind === 'crash') [alive, this.crashed] = [false, true];
      throw error;
    };
    const db = openTestDb({ indexedDB: this.indexedDB });
    interceptWrites(db, () => beforeWrite(new Error(INJECTED)));
    const filled = Object.entries(rows).filter(([name, list]) => name !== 'changes' && list.length > 0);
    await atomically(db, () => Promise.all(filled.map(([name, list]) => db.table(name).bulkPut(list))));

    const callModel = connectModels(db, this.base.keyring);
    const locks = createLocks();
    const busy = (this.busy = new Set());
    this.runtime = this.plant({
      ...this.base,
      db,
      // A dead worker gets no lock, and so its background work ends.
      withLock: (name, work) =>
        locks(name, async () => {
          if (!alive) throw new Error(INJECTED);
          busy.add(name);
          return Promise.resolve(work()).finally(() => busy.delete(name));
        }),
      openDisk: (folder) =>
        nodeDisk(this.root, folder, () => beforeWrite(new DeskhandError('disk_error', INJECTED))),
      callModel: (request, options) =>
        callModel(request, {
          ...options,
          onProgress: (progress) => {
            options.onProgress(progress);
            if (alive && progress.text === HANGING_TEXT) this.hanging = true;
          },
        }).finally(() => alive && (this.hanging = false)),
      sleep: () => (alive ? pause() : new Promise(() => {})),
    });
    const { openDisk } = this.runtime;
    this.runtime.openDisk = (folder) => {
      const opened = openDisk(folder);
      return { ...opened, write: (...given) => opened.write(...given).then(this.onDiskWritten) };
    };
    const watches = [watchJournal, watchRuns, watchWorkflows].map((watch) =>
      watch(this.runtime, (error) => alive && this.errors.push(error)),
    );
    this.end = () => {
      alive = false;
      for (const watch of watches) watch.unsubscribe();
      // The queries that a dead worker waits on would hear of every later write, and slow each trial more.
      for (const listener of storagemutated.subscribers)
        if (!earlier.has(listener)) storagemutated.unsubscribe(listener);
      db.close({ disableAutoOpen: true });
      vi.clearAllTimers();
    };
  }

  stop() {
    this.end();
  }

  async dump(): Promise<Rows> {
    const { db } = this;
    const read = () => Promise.all(db.tables.map(async (table) => [table.name, await table.toArray()]));
    return Object.fromEntries(await db.transaction('r', db.tables, read));
  }

  /** Runs an operation as a screen does. */
  async invoke(name: string, input: object) {
    const answer = await createEngine(this.runtime).invoke(name, input);
    if ('failure' in answer) throw fromFailure(answer.failure);
    return answer.result.value;
  }
}
