import fs from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, vi } from 'vitest';
import { z } from 'zod';
import { defineOperation } from '@/core/operations/operation';
import { bytesOf } from '@/core/workspace/blobs';
import { DIRECTORY } from '@/core/workspace/records';
import { startEngine } from '../engine';
import { INJECTED, Machine, type Fault, type Plant, type Rows } from './machine';
import { EXECUTABLE, type Act, type Scenario } from './scenario';
import { answerFrom } from './script';
import { perform } from './user';

type Files = Record<string, string | null>;

/** Calls that were made again can have appended their lines in another order. */
const inAnyOrder = (name: string, text: string | null) =>
  name.endsWith('.log') ? text?.split('\n').sort().join('\n') : text;
const comparable = (files: Files) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [name, inAnyOrder(name, text)]));

/** Ends every trial. It shows that the next request is valid, and delivers the notes that wait. */
const PROBE: Act = { kind: 'turn', mode: 'ask', turn: { text: 'Turn last', steps: [] } };

export interface Options {
  /** How many more acts follow the one that has the fault. */
  lookAhead?: number;
  /** Picks the faults to try. By default, all. */
  only?: (act: number, fault: Fault) => boolean;
  plant?: Plant;
  /** Hears of each trial that goes wrong. Without it, the first one is thrown. */
  onFinding?: (error: unknown) => void;
}

/**
 * Runs a scenario once without a fault, keeping a copy of the database and the disk before each act. Then, for
 * each write of each act, starts from that copy with a fault at that write, and must arrive at the same state.
 */
export async function simulate(
  { files, acts }: Scenario,
  { lookAhead = 0, only, plant, onFinding }: Options = {},
) {
  let pings: string[] = [];
  const ping = defineOperation({
    name: 'ping',
    description: 'Has an effect outside, which nothing can take back.',
    input: z.object({ mark: z.string() }),
    risk: 'external',
    repeatable: false,
    reach: 'extra',
    run: async ({ mark }) => (pings.push(mark), { text: 'Sent.' }),
  });
  const { runtime, model, folder, chatId } = await startEngine({ files, operations: [ping] });
  const turns = acts.flatMap((act) => ('turn' in act ? [act.turn] : []));
  const planned = turns.flatMap(({ steps }) => steps.flat());
  model.always((request) => answerFrom(turns, request));
  // Timers that tick would add writes of their own, and the same seed would then count differently.
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  let machine: Machine | undefined;
  onTestFinished(() => {
    machine?.stop();
    vi.useRealTimers();
  });
  const parent = path.dirname(folder.root);
  let repeats = 0;
  const executables = () => Object.keys(folder.snapshot()).filter((name) => folder.mode(name) === '755');

  /** What a user can tell about where things stand. */
  async function observe(current: Machine) {
    const { db } = current;
    const texts = async (table: string, kind: string) =>
      (await db.table(table).toArray()).filter((row) => row.kind === kind).map(({ text }) => String(text));
    const draft: Files = {};
    for (const { path: name, after } of await db.drafts.toArray()) {
      const bytes = await bytesOf(db, after);
      draft[name] = after === DIRECTORY ? after : bytes && Buffer.from(bytes).toString();
    }
    const notes = [...(await texts('entries', 'note')), ...(await texts('inbox', 'note'))];
    // A partial failure splits one note in two, so each file is counted on its own.
    const told = notes.flatMap((note) => {
      const verb = /^The user (applied|undid|redid|rejected)/.exec(note)?.[1];
      return verb ? (note.match(/\/project\/[\w/]+\.\w+/g) ?? []).map((name) => `${verb} ${name}`) : [];
    });
    const runs = await db.workflowRuns.toArray();
    // A workflow that fails stops its agent, and gives it the task again when it is resumed.
    const regiven = runs
      .filter(({ events }) => events.some(({ node, status }) => node === 'agent' && status === 'cancelled'))
      .map(({ nodes }) => nodes.agent?.input);
    const messages = [...(await texts('entries', 'user')), ...(await texts('inbox', 'user'))];
    return {
      disk: comparable(folder.tree()),
      executables: executables(),
      discards: await db.discards.count(),
      draft: comparable(draft),
      messages: messages
        .filter((text, at) => !regiven.includes(text) || messages.indexOf(text) === at)
        .sort(),
      tasks: (await db.tasks.toArray()).map(({ title }) => title).sort(),
      workflows: runs.map(({ status }) => status),
      told: told.sort(),
    };
  }

  async function assertSound(current: Machine, expectedPings: string[]) {
    const calls = await current.db.calls.toArray();
    expect(
      calls.filter(({ state }) => state.status !== 'done'),
      'calls with no result',
    ).toEqual([]);
    expect(model.faults.splice(0), 'invalid requests').toEqual([]);
    expect(
      current.errors.filter((error) => !String(error).includes(INJECTED)),
      'uncaught errors',
    ).toEqual([]);
    expect(pings.length - new Set(pings).size, 'effects that happened twice').toBeLessThanOrEqual(repeats);
    const unknown = calls.filter(
      ({ state }) => state.status === 'done' && state.failure?.code === 'outcome_unknown',
    );
    const excused = (mark: string) => unknown.some((call) => call.arguments.includes(mark));
    const sure = (marks: string[]) => [...new Set(marks)].filter((mark) => !excused(mark)).sort();
    expect(sure(pings), 'effects outside').toEqual(sure(expectedPings));
  }

  async function boot(
    from: { rows: Rows; files: Files; executables: string[]; pings: string[] },
    onCrash = () => {},
  ) {
    machine?.stop();
    fs.rmSync(folder.root, { recursive: true });
    folder.write(from.files as Record<string, string>);
    for (const name of from.executables) fs.chmodSync(folder.path(name), 0o755);
    [pings, repeats] = [[...from.pings], 0];
    model.requests.length = model.bodies.length = 0;
    const current = (machine = new Machine(runtime, parent, plant));
    await current.start(from.rows);
    const recover = async () => {
      if (!current.crashed) return;
      onCrash();
      await current.start();
    };
    const world = { machine: current, folder, chatId, planned, recover, onRepeat: () => repeats++ };
    return { current, act: (act: Act) => perform(world, act) };
  }

  const first = await Promise.all(
    runtime.db.tables.map(async (table) => [table.name, await table.toArray()]),
  );
  const clean = await boot({
    rows: Object.fromEntries(first),
    files,
    executables: Object.keys(files).filter((name) => name.endsWith(EXECUTABLE)),
    pings: [],
  });
  /** Every content that a file has when no write to it is under way. */
  const whole = new Set<string>();
  const noteWhole = () => {
    for (const [name, text] of Object.entries(folder.snapshot())) if (text) whole.add(`${name}:${text}`);
  };
  const stages = [];
  for (const act of acts) {
    const before = {
      rows: await clean.current.dump(),
      files: folder.tree(),
      executables: executables(),
      pings: [...pings],
    };
    clean.current.writes = 0;
    clean.current.onDiskWritten = noteWhole;
    noteWhole();
    await clean.act(act);
    noteWhole();
    await assertSound(clean.current, pings);
    stages.push({
      act,
      before,
      writes: clean.current.writes,
      pings: [...pings],
      after: await observe(clean.current),
    });
  }

  let trials = 0;
  for (const [index, { act, before, writes }] of stages.entries()) {
    const faults = (['crash', 'fail'] as const).flatMap((kind) =>
      Array.from({ length: writes }, (_, at) => ({ kind, write: at + 1 })),
    );
    for (const fault of faults.filter((one) => only?.(index, one) ?? true)) {
      trials++;
      try {
        const trial = await boot(before, () => {
          // The browser creates a new file empty. Recovery fills it, as the comparison below shows.
          for (const [name, text] of Object.entries(folder.snapshot()))
            if (text || name in before.files) expect(whole, 'a torn file').toContain(`${name}:${text}`);
        });
        Object.assign(trial.current, { writes: 0, fault });
        let reached = { pings };
        for (const stage of stages.slice(index, index + 1 + lookAhead)) {
          await trial.act(stage.act);
          trial.current.fault = undefined;
          expect(await observe(trial.current)).toEqual(stage.after);
          reached = stage;
        }
        const disk = folder.tree();
        if (fault.kind === 'fail') await trial.current.start();
        await trial.act(PROBE);
        expect(folder.tree(), 'the disk, after all was at rest').toEqual(disk);
        await assertSound(trial.current, reached.pings);
      } catch (error) {
        if (error instanceof Error)
          error.message = `At ${index}:${fault.kind}:${fault.write}, in "${act.kind}": ${error.message}`;
        if (!onFinding) throw error;
        onFinding(error);
      }
    }
  }
  return { trials, end: stages.at(-1)?.after };
}
