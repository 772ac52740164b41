import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { z } from 'zod';
import { DeskhandError } from '@/base/errors';
import { invokerAs } from '@/core/operations/invoke';
import { defineOperation } from '@/core/operations/operation';
import { draftOf } from '@/core/workspace/draft/drafts';
import { problemsIn } from '@/features/workflows/check';
import { isUnderWay } from '@/features/workflows/contract';
import { definitionInput } from '@/features/workflows/engine/definition';
import { fireSchedules } from '@/features/workflows/engine/start';
import { fill } from '@/features/workflows/expressions';
import { templateOf } from '@/features/workflows/templates';
import { GIT_TOKEN } from '../../support/git-server';
import { startGitHub } from '../../support/github-server';
import { call, say } from '../../support/model-server';
import { startWorkflows, statuses } from '../../support/workflows';

test(
  'random graphs with failures and cancels: each node runs once and in order, and events agree with states',
  { timeout: 180_000 },
  async () => {
    const effects: string[] = [];
    let onCall: (id: string) => Promise<void>;
    const step = defineOperation({
      name: 'step',
      description: 'Counts as run when its result is stored.',
      input: z.object({ id: z.string() }),
      risk: 'read',
      repeatable: true,
      reach: 'extra',
      run: ({ id }) => onCall(id).then(() => (effects.push(id), { text: id })),
    });
    const { db, user, start, drive } = await startWorkflows({ operations: [step] });
    const node = fc.record({
      fails: fc.constantFrom(0, 0, 0, 1, 2),
      retries: fc.nat(1),
      cancels: fc.constantFrom(false, false, false, false, true),
      join: fc.constantFrom('any', 'all'),
      from: fc.array(fc.constantFrom(null, '', '', 'true', 'false'), { minLength: 7, maxLength: 7 }),
    });

    const property = fc.asyncProperty(
      fc.array(node, { minLength: 1, maxLength: 7, size: 'max' }),
      async (plan) => {
        const nodes = plan.map(({ retries, join }, at) => ({
          id: `n${at}`,
          type: 'operation',
          name: 'step',
          input: { id: `n${at}` },
          retries,
          join,
        }));
        const edges = plan.flatMap(({ from }, at) =>
          from
            .slice(0, at)
            .flatMap((when, index) => (when === null ? [] : [{ from: `n${index}`, to: `n${at}`, when }])),
        );
        const expected = {};
        for (const { id, join } of nodes) {
          const taken = edges
            .filter(({ to }) => to === id)
            .map(({ from, when }) => expected[from] === 'done' && when !== 'false');
          expected[id] =
            taken.length === 0 || (join === 'all' ? taken.every(Boolean) : taken.some(Boolean))
              ? 'done'
              : 'skipped';
        }
        const runId = await start({ nodes, edges });
        const left = structuredClone(plan);
        onCall = async (id) => {
          const { nodes: states } = await db.workflowRuns.get(runId);
          expect(states[id].status).not.toBe('done');
          for (const { from } of edges.filter(({ to }) => to === id))
            expect(states[from].status).toMatch(/done|skipped/);
          const own = left[Number(id.slice(1))];
          if (own.fails-- > 0) throw new DeskhandError('disk_error', 'Planned');
          if (!own.cancels) return;
          own.cancels = false;
          await user('cancel_workflow_run', { run_id: runId });
        };

        for (;;) {
          await drive(runId);
          const run = await db.workflowRuns.get(runId);
          for (const [id, { status }] of Object.entries(run.nodes)) {
            expect(run.events.findLast((event) => event.node === id)?.status ?? 'pending').toBe(status);
            expect(isUnderWay({ status })).toBe(false);
            expect(
              run.events.filter((event) => event.node === id && event.status === 'done').length,
            ).toBeLessThan(2);
          }
          if (run.status === 'done') {
            expect(statuses(run)).toEqual(expected);
            return;
          }
          expect(run.failure?.message ?? 'Planned').toBe('Planned');
          await user('resume_workflow_run', { run_id: runId });
        }
      },
    );
    await fc.assert(property, {
      seed: 7,
      numRuns: Number(process.env.DESKHAND_RUNS ?? 25),
      endOnFailure: true,
    });
    expect(effects.length).toBeGreaterThan(25);
  },
);

test('cycles, dangling edges, bad references and code built from outputs are found before a run', () => {
  const definition = definitionInput.parse({
    name: 'Bad',
    nodes: [
      { id: 'a', type: 'prompt', prompt: '{{b.text}} {{input.nothing}}' },
      { id: 'b', type: 'operation', name: 'run_command', input: { command: 'echo {{a.text}}' } },
      { id: 'c', type: 'prompt', prompt: '{{a.text.split(" ").map(word, word)}} {{d.text}} {{1 +}}' },
      { id: 'd', type: 'agent', prompt: '' },
    ],
    edges: [
      { from: 'a', to: 'b' },
      { from: 'b', to: 'a' },
      { from: 'a', to: 'c', when: 'c.text == ""' },
      { from: 'c', to: 'gone' },
    ],
  });
  expect(
    problemsIn(definition, () => ({}))
      .map(({ node, failure }) => `${node} ${failure.code}`)
      .sort(),
  ).toEqual([
    'a bad_reference',
    'a in_cycle',
    'b bad_operation',
    'b in_cycle',
    'c bad_reference',
    'c bad_reference',
    'c expression_syntax',
    'd node_incomplete',
    'undefined dangling_edge',
  ]);
});

test('an output stays data: it keeps its type, and braces in it are not filled again', () => {
  const scope = { a: { text: '{{a.n}} $& "', n: 2, list: [1] }, skipped: null };
  expect(
    fill({ text: 'Say {{a.text}}{{skipped.text}}', n: '{{a.n + 1}}', list: ['{{a.list}}'] }, scope),
  ).toEqual({ text: 'Say {{a.n}} $& "', n: 3, list: [[1]] });
});

test('structured output is checked and asked for again, and a condition that cannot be evaluated fails the run', async () => {
  const { model, start, drive, db } = await startWorkflows();
  model.will(say('{"score":"high"}'), say('```json\n{"score":8,"tags":[]}\n```'));
  const id = await start({
    nodes: [
      { id: 'rate', type: 'prompt', prompt: 'Rate it', fields: { score: 'number', tags: 'list' } },
      { id: 'next', type: 'prompt', prompt: 'Go' },
    ],
    edges: [{ from: 'rate', to: 'next', when: 'rate.tags[0] == "bug"' }],
  });
  await drive(id);
  expect(await db.workflowRuns.get(id)).toMatchObject({
    status: 'failed',
    failure: { code: 'expression_index', message: expect.stringContaining('out of bounds') },
    nodes: { rate: { output: { score: 8 } }, next: { status: 'pending' } },
  });
});

test('the ideas template asks once, evaluates each new idea, and has nothing to do the next time', async () => {
  const { user, model, start, drive, settled, asked, db } = await startWorkflows();
  for (const title of ['One', 'Two']) await user('create_idea', { title });
  const scores = { value: 8, feasibility: 8, novelty: 8, ease: 8, safety: 8 };
  model.always(
    say(
      JSON.stringify({
        winner: 'for',
        scores,
        recommendation: 'pursue',
        summary: 'Good.',
        first_tasks: [],
        firstTasks: [],
      }),
    ),
  );
  const id = await start(templateOf('ideas'));
  const driving = drive(id);
  const waiting = await settled(id);
  expect([waiting.nodes.evaluate.question.inputs.length, model.requests.length]).toEqual([2, 0]);
  await user('approve_node', { ...asked(waiting, 'evaluate'), approve: true });
  await driving;
  expect(statuses(await db.workflowRuns.get(id))).toEqual({
    ideas: 'done',
    evaluate: 'done',
    digest: 'done',
  });

  const again = await start(templateOf('ideas'));
  await drive(again);
  expect(statuses(await db.workflowRuns.get(again))).toEqual({
    ideas: 'done',
    evaluate: 'skipped',
    digest: 'skipped',
  });
});

test('a schedule fires once however many tabs ask and however long the gap, and only prepares a draft', async () => {
  const { user, model, save, runtime, control, db, drive, settled, folder, asked } = await startWorkflows({
    files: { 'a.md': 'teh' },
    mode: 'auto',
  });
  const id = await save(templateOf('upkeep'));
  await expect(user('set_up_workflow', { id, folder_id: 'project', cron: 'daily' })).rejects.toMatchObject({
    code: 'bad_schedule',
  });
  await user('set_up_workflow', { id, folder_id: 'project', cron: '0 9 * * *' });
  control.clockAhead = 10 * 86_400_000;
  await Promise.all([fireSchedules(runtime), fireSchedules(runtime)]);
  const runs = await db.workflowRuns.toArray();
  expect(runs).toMatchObject([{ trigger: 'schedule' }]);

  model.will(call('write_file', { path: 'a.md', content: 'the' }), say('Fixed a typo.'));
  const driving = drive(runs[0].id);
  const waiting = await settled(runs[0].id);
  expect([waiting.nodes.deliver.status, folder.read('a.md')]).toEqual(['waiting', 'teh']);
  folder.write({ 'a.md': 'mine' });
  await expect(
    user('deliver_run', { ...asked(waiting, 'deliver'), to: 'folder', files: await draftOf(db, waiting.id) }),
  ).rejects.toThrow();
  await user('deliver_run', { ...asked(waiting, 'deliver'), to: 'nowhere', files: [] });
  await driving;
  expect(folder.read('a.md')).toBe('mine');
});

test('scheduled upkeep is delivered as a pull request, from a maintenance branch alone', async () => {
  const { user, model, save, runtime, control, db, drive, settled, folder, asked } = await startWorkflows({
    files: { 'a.md': 'teh' },
  });
  const github = await startGitHub(folder);
  onTestFinished(github.close);
  await user('save_git_host', { url: github.origin, kind: 'github', token: GIT_TOKEN });
  await user('set_up_workflow', {
    id: await save(templateOf('upkeep')),
    folder_id: 'project',
    cron: '0 9 * * *',
  });
  control.clockAhead = 86_400_000 * 2;
  await fireSchedules(runtime);
  const [{ id }] = await db.workflowRuns.toArray();
  model.will(call('write_file', { path: 'a.md', content: 'the' }), say('Fixed a typo.'));
  const driving = drive(id);
  const delivery = {
    ...asked(await settled(id), 'deliver'),
    to: 'pull_request',
    files: await draftOf(db, id),
  };
  expect(github.remote('git branch')).toBe('* main\n');

  const asUser = (name: string, input: object) =>
    invokerAs(runtime)({ kind: 'user', chatId: id }, { name, input });
  const { value: plan } = await asUser('plan_pull_request', { title: 'Upkeep' });
  const deliver = (branch: string) =>
    asUser('deliver_run', {
      ...delivery,
      pull_request: { title: 'Upkeep', body: '', branch, base: plan.base, fingerprint: plan.fingerprint },
    });
  await expect(deliver('release')).rejects.toThrow('only a branch of its own');
  await deliver('maintenance/typo');
  await driving;
  expect([
    github.remote('git show maintenance/typo:a.md'),
    folder.read('a.md'),
    github.control.pulls.length,
  ]).toEqual(['the', 'teh', 1]);
  expect(await db.workflowRuns.get(id)).toMatchObject({
    status: 'done',
    nodes: { deliver: { output: { branch: 'maintenance/typo' } } },
  });
});

test('a decision times out to its fallback, a node to a failure, and a run stops at its cost limit', async () => {
  const { model, start, drive, db } = await startWorkflows();
  model.will([new Promise(() => {})]);
  const id = await start({
    nodes: [
      {
        id: 'ask',
        type: 'decision',
        question: 'Go?',
        options: ['Yes', 'No'],
        waitSeconds: 0.01,
        fallback: 'No',
      },
      { id: 'slow', type: 'prompt', prompt: 'Think', timeoutSeconds: 0.5 },
    ],
    edges: [{ from: 'ask', to: 'slow', when: 'ask.timedOut && ask.choice == "No"' }],
  });
  await drive(id);
  expect(await db.workflowRuns.get(id)).toMatchObject({
    status: 'failed',
    failure: { code: 'node_timeout' },
  });

  const costly = await start({ maxDollars: 1, nodes: [{ id: 'one', type: 'prompt', prompt: 'Think' }] });
  await db.usage.add({ id: 'spent', rootChatId: costly, cost: 1.5 });
  await drive(costly);
  expect(await db.workflowRuns.get(costly)).toMatchObject({
    failure: { code: 'run_cost_limit' },
    nodes: { one: { status: 'pending' } },
  });
});

test('the agent writes a workflow and is told what is wrong, and a file imports however it was saved', async () => {
  const { tool, user, db } = await startWorkflows();
  const graph = { name: 'Mine', nodes: [{ id: 'a', type: 'prompt', prompt: '{{b.text}}' }] };
  expect(await tool('use_tool', { name: 'save_workflow', input: graph })).toMatch(
    /cannot run yet:\na: "b" is no input/,
  );
  const [saved] = await db.workflows.toArray();
  const { id } = await user('import_workflow', {
    file: new Blob([`\uFEFF${JSON.stringify(saved, null, 1).replaceAll('\n', '\r\n')}`]),
  });
  expect(await db.workflows.get(id)).toMatchObject({ name: 'Mine', nodes: saved.nodes });
  expect(id).not.toBe(saved.id);
  for (const [text, cause] of [
    ['{"nodes":[],"version":2}', 'newer version'],
    ['{"nodes":[],}', 'line 1'],
    ['{"name":"a package"}', 'no "nodes"'],
    [' '.repeat(6e6), '5 MB'],
  ])
    await expect(user('import_workflow', { file: new Blob([text]) })).rejects.toThrow(cause);
});

test('a node whose code a deployment has removed interrupts the run, and Resume runs it again', async () => {
  const run = vi
    .fn()
    .mockRejectedValueOnce(new TypeError('Failed to fetch dynamically imported module: step.js'))
    .mockResolvedValue({ text: 'Done' });
  const step = defineOperation({
    name: 'step',
    description: 'Loads on first use.',
    input: z.object({}),
    risk: 'read',
    repeatable: true,
    reach: 'extra',
    run,
  });
  const { db, user, start, drive } = await startWorkflows({ operations: [step] });
  const id = await start({
    nodes: [{ id: 'a', type: 'operation', name: 'step', input: {}, retries: 1 }],
    edges: [],
  });
  await drive(id);
  expect(await db.workflowRuns.get(id)).toMatchObject({
    status: 'interrupted',
    nodes: { a: { failure: { code: 'part_missing' } } },
  });
  await user('resume_workflow_run', { run_id: id });
  await drive(id);
  expect((await db.workflowRuns.get(id)).status).toBe('done');
});
