import { describe, expect, test } from 'vitest';
import type { Runtime } from '@/core/operations/operation';
import type { Fault, Plant } from '../../../support/simulation/machine';
import { createPlanner, generateScenario, type Act } from '../../../support/simulation/scenario';
import { simulate } from '../../../support/simulation/simulate';

/** `7`, `1-20`, or `7:2:crash:14`: the seed, the act, the fault and the write. A part that is left out is any. */
const WANTED = process.env.DESKHAND_SEED ?? (import.meta.env.MODE === 'long' ? '1-20' : undefined);

const placeOf = (act: number, { kind, write }: Fault) => [act, kind, write];

function scripted(acts: (planner: ReturnType<typeof createPlanner>) => Act[]) {
  const planner = createPlanner();
  return { acts: acts(planner), files: planner.files };
}

describe.runIf(WANTED)('every fault of a generated scenario', () => {
  const [range = '', ...place] = WANTED?.split(':') ?? [];
  const [first = 0, last = first] = range.split('-').map(Number);
  const seeds = Array.from({ length: last - first + 1 }, (_, at) => first + at);
  test.each(seeds)('seed %i', { timeout: 3_600_000 }, async (seed) => {
    const findings: unknown[] = [];
    const { trials } = await simulate(generateScenario(seed), {
      lookAhead: 1,
      onFinding: (error) => {
        findings.push(error);
        console.error(`Seed ${seed}: ${String(error)}`);
      },
      only: (act, fault) => place.every((part, at) => !part || part === String(placeOf(act, fault)[at])),
    });
    if (findings.length > 0) throw findings[0];
    expect(trials).toBeGreaterThan(0);
    console.log(`Seed ${seed}: ${trials} faults`);
  });
});

describe.skipIf(WANTED)('the quick set', { timeout: 600_000 }, () => {
  test('every fifth write of an approved turn, and every write of its undo and its redo', async () => {
    const scenario = scripted(({ turn, plan }) => [
      { kind: 'turn', mode: 'ask', turn: turn([[plan('rename'), plan('ping')]]) },
      { kind: 'undo' },
      { kind: 'redo' },
    ]);
    const { trials, end } = await simulate(scenario, {
      only: (act, { write }) => act > 0 || write % 5 === 0,
    });
    expect(trials).toBeGreaterThan(40);
    expect(end?.disk).toHaveProperty(['mark1x/sub/new.txt'], 'Content 1\n');
  });

  test('every fault in applying a hunk, and then the rest over an edit on disk', async () => {
    const scenario = scripted(({ turn, plan }) => [
      { kind: 'turn', mode: 'review', turn: turn([[plan('patch'), plan('patch'), plan('create')]]) },
      { kind: 'apply hunk' },
      { kind: 'edit on disk' },
      { kind: 'apply' },
    ]);
    const { end } = await simulate(scenario, { only: (act) => act > 0 });
    expect(end?.disk['long.txt']).toMatch(/^The user’s own line[^]*mark1x[^]*mark2x/);
  });

  test('every fault in applying a hunk over an edit on disk', async () => {
    const scenario = scripted(({ turn, plan }) => [
      { kind: 'turn', mode: 'review', turn: turn([[plan('patch'), plan('patch')]]) },
      { kind: 'edit on disk' },
      { kind: 'apply hunk' },
    ]);
    const { end } = await simulate(scenario, { only: (act) => act > 0 });
    expect(end?.disk['long.txt']).toMatch(/^The user’s own line[^]*mark1x/);
    expect(end?.disk['long.txt']).not.toContain('mark2x');
    expect(end?.draft['/project/long.txt']).toMatch(/^The user’s own line[^]*mark1x[^]*mark2x/);
  });

  test('every third fault in applying, undoing and redoing directories that two turns have drafted', async () => {
    const scenario = scripted(({ turn, plan }) => [
      { kind: 'turn', mode: 'review', turn: turn([[plan('create')]]) },
      {
        kind: 'turn',
        mode: 'review',
        turn: turn([[plan('move directory'), plan('to directory'), plan('to file')]]),
      },
      { kind: 'discard' },
      { kind: 'bring back' },
      { kind: 'apply' },
      { kind: 'undo' },
      { kind: 'redo' },
    ]);
    const { end } = await simulate(scenario, {
      lookAhead: 1,
      only: (act, { kind, write }) => act > 1 && write % 3 === (kind === 'crash' ? 0 : 2),
    });
    expect(end?.executables).toEqual(['mark3x/new/run.bin']);
    expect(end?.disk).toMatchObject({
      'mark1x/sub/new.txt': 'mark1x\n',
      'mark3x/new/empty/': '',
      'mark4x/main.toml': 'mark4x\n',
      mark5x: 'mark5x\n',
    });
  });

  test('a sample of the faults in a generated scenario with a workflow', async () => {
    let count = 0;
    const { end } = await simulate(generateScenario(13), { only: () => ++count % 47 === 0 });
    expect(end?.workflows).toEqual(['done']);
  });

  const changed = (name: string, changes: object): Plant => {
    return (runtime) => {
      const catalogue = new Map(runtime.catalogue);
      return { ...runtime, catalogue: catalogue.set(name, { ...catalogue.get(name), ...changes }) };
    };
  };
  const writesInHalves = (runtime: Runtime): Runtime => ({
    ...runtime,
    openDisk(folder) {
      const disk = runtime.openDisk(folder);
      const write: typeof disk.write = async (path, bytes, check) => {
        await disk.write(path, bytes.subarray(0, 3), check);
        await disk.write(path, bytes, async () => {});
      };
      return { ...disk, write };
    },
  });

  test.each([
    [
      'a call that is wrongly taken as safe to repeat',
      'ping',
      changed('ping', { repeatable: true }),
      /twice/,
    ],
    ['a disk that writes a file in halves', 'append', writesInHalves, /torn/],
  ] as const)('it finds a planted fault: %s', async (_name, call, plant, finding) => {
    const scenario = scripted(({ turn, plan }) => [
      { kind: 'turn', mode: 'auto', turn: turn([[plan(call)]]) },
    ]);
    const only = (_act: number, { kind, write }: Fault) => kind === 'crash' && write > 25;
    await expect(simulate(scenario, { plant, only })).rejects.toThrow(finding);
  });
});
