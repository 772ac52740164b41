import { expect, vi } from 'vitest';
import { driveRun } from '@/features/workflows/engine/drive';
import { startEngine } from './engine';

export async function startWorkflows(options = {}) {
  const engine = await startEngine(options);
  const { db, user, runtime } = engine;
  const drive = (id: string) => runtime.withLock(`workflow:${id}`, () => driveRun(runtime, id));
  const save = async (graph: object) => (await user('save_workflow', { name: 'Flow', ...graph })).id;
  async function start(graph: object, input = {}) {
    const id = await save(graph);
    await user('set_up_workflow', { id, folder_id: 'project', cron: '' });
    return (await user('run_workflow', { id, input })).id;
  }
  /** Drives the run and its agents until it waits or ends. */
  function settled(id: string) {
    return vi.waitFor(
      async () => {
        for (const chatId of await db.runs.where('state.status').equals('running').primaryKeys())
          await engine.run(chatId);
        const run = await db.workflowRuns.get(id);
        expect(run.status).not.toBe('running');
        return run;
      },
      { timeout: 50_000, interval: 10 },
    );
  }
  const asked = (run, node: string) => ({ run_id: run.id, node, token: run.nodes[node].token });
  return { ...engine, drive, save, start, settled, asked };
}

export const statuses = (run) =>
  Object.fromEntries(Object.entries(run.nodes).map(([id, { status }]) => [id, status]));
