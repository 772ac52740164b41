import { expect, test, vi } from 'vitest';
import { z } from 'zod';
import { DeskhandError } from '@/base/errors';
import { openCalls } from '@/core/chat/transcript';
import { defineOperation, type Context } from '@/core/operations/operation';
import { driveRun } from '@/features/workflows/engine/drive';
import { startEngine } from '../../../support/engine';
import { makeRepository } from '../../../support/git';
import { listen } from '../../../support/http';
import { call, gate, say } from '../../../support/model-server';

const operation = (name: string, traits: object, run: (context: Context) => Promise<unknown>) =>
  defineOperation({
    name,
    description: name,
    input: z.object({}),
    risk: 'sandbox',
    repeatable: true,
    reach: 'extra',
    ...traits,
    run: async (_input, context) => ({ text: String(await run(context)) }),
  });
const LASTING = { risk: 'record', repeatable: false };

test.each([
  [
    'times out',
    { command: 'git commit -am x && sleep 30', timeout: 1 },
    /ended after 1 s[^]*stays: \[main \w+\] x/,
  ],
  [
    'has its files rejected',
    { command: 'git commit -am x && echo 1 > n.txt' },
    /rejected[^]*stays: \[main \w+\] x/,
  ],
  [
    'is stopped at its diff',
    { command: 'git branch side && echo 1 > n.txt' },
    /were dropped[^]*Created the branch side/,
  ],
])('a command that %s reports what it did to git', async (how, input, report) => {
  const { model, send, decide, folder, user, chatId, run } = await startEngine();
  makeRepository(folder);
  // The shell's first start can take longer than the shortest timeout.
  await user('run_command', { command: 'git --version' });
  model.will(call('run_command', input), say('Seen.'));
  await send();
  await decide('approve');
  if (how.includes('rejected')) await decide('reject');
  if (how.includes('stopped')) {
    await user('stop_run', { chat_id: chatId });
    await run();
    await send();
  }
  expect(model.results()).toEqual([expect.stringMatching(report)]);
  expect(folder.has('n.txt')).toBe(false);
});

test('a commit that was never approved had no effect', async () => {
  const { model, send, folder, user, chatId, run } = await startEngine();
  makeRepository(folder);
  model.will(call('run_command', { command: 'git commit -am x' }), say('Seen.'));
  await send();
  await user('stop_run', { chat_id: chatId });
  await run();
  await send();
  expect(model.results()).toEqual(['The user stopped the run. This call had no effect.']);
});

test('Stop waits for an operation that is under way inside the call, and reports it', async () => {
  const [begun, stopped] = [gate(), gate()];
  const inner = operation('inner', LASTING, async () => {
    begun.open();
    await stopped.opened;
    await new Promise((resolve) => setTimeout(resolve, 50));
    return 'Made it.';
  });
  const outer = operation('outer', {}, ({ invoke, signal }) => {
    void invoke('inner', {});
    return new Promise((_, reject) =>
      signal.addEventListener('abort', () => (stopped.open(), reject(signal.reason))),
    );
  });
  const { model, send, user, chatId } = await startEngine({ operations: [inner, outer] });
  model.will(call('outer', {}), say('Seen.'));
  const running = send();
  await begun.opened;
  await user('stop_run', { chat_id: chatId });
  await running;
  await send();
  expect(model.results()).toEqual([
    expect.stringContaining('inner had already run, and that stays: Made it.'),
  ]);
});

test.each(['draft_moved', 'lapsed_grant'])('%s does not repeat what is not safe to repeat', async (code) => {
  let runs = 0;
  const inner = operation('inner', LASTING, async () => ++runs);
  const outer = operation('outer', {}, async ({ invoke }) => {
    await invoke('inner', {});
    throw new DeskhandError(code, 'Try again.');
  });
  const { model, send, user, chatId, run } = await startEngine({ operations: [inner, outer] });
  model.will(call('outer', {}), say('Seen.'));
  if ((await send())?.status === 'paused') await user('resume_run', { chat_id: chatId }).then(() => run());
  expect([runs, model.results()]).toEqual([1, [expect.stringMatching(/not run again[^]*stays: 1$/)]]);
});

test('a crash at any write leaves at most one commit, and the model is told no less', async () => {
  for (let crashAt = 1, crashed = true; crashed; crashAt++) {
    let [writes, commits] = [0, 0];
    const inner = operation('inner', LASTING, async () => (control.beforeWrite(), `Commit ${++commits}`));
    const outer = operation('outer', {}, async ({ invoke }) => (await invoke('inner', {})).text);
    const { model, send, run, control, db, chatId } = await startEngine({ operations: [inner, outer] });
    model.always(({ messages }) =>
      messages.some(({ role }) => role === 'tool') ? say('Seen.') : call('outer', {}),
    );
    crashed = false;
    control.beforeWrite = () => {
      if (model.requests.length !== 1 || ++writes < crashAt) return;
      crashed = true;
      throw new Error('Crashed');
    };
    await send().catch(() => {});
    control.beforeWrite = () => {};
    await run();
    expect(await openCalls(db, chatId)).toEqual([]);
    expect(commits).toBeLessThan(2);
    if (commits > 0) expect(model.results().join()).toMatch(/Commit 1|Outcome unknown/);
  }
});

test('a POST whose answer is lost may have had its effect', async () => {
  const server = await listen((request) => request.socket.destroy());
  const { tool } = await startEngine();
  expect(await tool('http_request', { url: server.origin, method: 'POST', body: 'x' })).toContain(
    'Outcome unknown',
  );
  server.close();
});

test('a workflow does not retry a script that has committed, and says that it has', async () => {
  const { user, folder, runtime, db } = await startEngine();
  const git = makeRepository(folder);
  const node = { id: 'a', type: 'script', language: 'bash', code: 'git commit -am x; exit 1', retries: 2 };
  const { id } = await user('save_workflow', { name: 'Flow', nodes: [node], edges: [] });
  await user('set_up_workflow', { id, folder_id: 'project', cron: '' });
  const { id: runId } = await user('run_workflow', { id, input: {} });
  const driving = driveRun(runtime, runId);
  const stored = async () => (await db.workflowRuns.get(runId)).nodes.a;
  await vi.waitFor(async () => expect((await stored()).question).toBeDefined(), { timeout: 50_000 });
  await user('approve_node', { run_id: runId, node: 'a', token: (await stored()).token, approve: true });
  await driving;
  expect(await stored()).toMatchObject({
    status: 'failed',
    failures: 1,
    effects: [{ name: 'git_commit', report: expect.stringContaining('] x') }],
  });
  expect(git('log', '--format=%s')).toBe('x\nSecond\nFirst\n');
});
