// Before Dexie loads, or its live queries never start.
import 'fake-indexeddb/auto';
import fc from 'fast-check';
import { v7 as newId } from 'uuid';
import { expect, onTestFinished, test } from 'vitest';
import { watchRuns } from '@/core/agent/runner';
import { TASK_STATUSES } from '@/features/work/contract';
import { followChats } from '@/features/work/engine/follow-chats';
import { startEngine } from '../../support/engine';
import { call, calls, gate, never, say } from '../../support/model-server';

const PATIENT = { timeout: 30_000 };
const use = (name: string, input: object) => ['use_tool', { name, input }] as const;

/** Starts what a worker runs in the background. */
function watch(start: typeof watchRuns, { runtime }: Awaited<ReturnType<typeof startEngine>>) {
  const errors: unknown[] = [];
  const subscription = start(runtime, (error) => errors.push(error));
  onTestFinished(() => {
    subscription.unsubscribe();
    expect(errors).toEqual([]);
  });
}

const LEGAL = {
  todo: 'in_progress, blocked, cancelled',
  in_progress: 'in_review, todo, blocked, cancelled',
  in_review: 'done, in_progress, cancelled',
  done: 'todo',
  blocked: 'todo, in_progress, cancelled',
  cancelled: 'todo',
};

test('a move happens only if it is legal and from the status seen, and each return from review is a round', async () => {
  const { user, db } = await startEngine();
  const any = fc.constantFrom(...TASK_STATUSES);
  const move = fc.record({
    status: fc.oneof(any, fc.constantFrom('in_progress' as const, 'in_review' as const)),
    seen: fc.option(any, { freq: 2 }),
  });
  const property = fc.asyncProperty(fc.array(move, { minLength: 15, maxLength: 25 }), async (moves) => {
    const { id } = await user('create_task', { title: 'Task' });
    let current: keyof typeof LEGAL = 'todo';
    let rounds = 0;
    for (const { status, seen } of moves) {
      const moving = user('advance_task', { id, status, from: seen ?? current });
      if (seen && seen !== current) await expect(moving).rejects.toMatchObject({ code: 'task_moved' });
      else if (!LEGAL[current].includes(status)) await expect(moving).rejects.toThrow(LEGAL[current]);
      else {
        await moving;
        if (current === 'in_review' && status === 'in_progress') rounds++;
        current = status;
      }
      expect(await db.tasks.get(id)).toMatchObject({ status: current, rounds: { length: rounds } });
    }
  });
  await fc.assert(property, { seed: 5, numRuns: 25 });
}, 60_000);

test('the agent cannot move a task that has moved since it looked', async () => {
  const { user, tool } = await startEngine();
  const { id } = await user('create_task', { title: 'Task' });
  expect(await tool(...use('list_tasks', {}))).toContain(id);
  await user('advance_task', { id, status: 'blocked' });
  expect(await tool(...use('advance_task', { id, status: 'in_progress' }))).toContain('moved it to blocked');
});

test('a dependency holds a task back, and cannot form a cycle', async () => {
  const { user } = await startEngine();
  const first = await user('create_task', { title: 'First' });
  const { id } = await user('create_task', { title: 'Second', depends_on: [first.id] });
  await expect(user('start_task', { id })).rejects.toThrow('“First”');
  await expect(user('update_task', { id: first.id, depends_on: [id] })).rejects.toMatchObject({
    code: 'task_cycle',
  });
});

test('a chat cannot reach another chat’s plan with any tool', async () => {
  const { user, tool, model, send, db } = await startEngine();
  const other = newId();
  model.will(call('task_manager', { action: 'create', title: 'Private step' }), say('Done.'));
  await send('Plan', other);
  const before = await db.tasks.toArray();
  const id = before[0]?.id;
  const results = [await tool('task_manager', { action: 'list' }), await tool(...use('list_tasks', {}))];
  for (const action of ['get', 'complete', 'delete'])
    results.push(await tool('task_manager', { action, id }));
  for (const name of ['get_task', 'advance_task', 'delete_task', 'restore_task'])
    results.push(await tool(...use(name, { id, status: 'cancelled' })));
  expect(results.join()).not.toContain('Private step');
  expect(await db.tasks.toArray()).toEqual(before);
  await user('task_manager', { action: 'create', title: 'Mine' });
  expect(await tool('task_manager', { action: 'complete', id: 'Mine' })).toContain('[done] Mine');
}, 60_000);

test('two tasks edit one file in their own drafts, and the second never overwrites the first', async () => {
  const engine = await startEngine({ files: { 'a.txt': 'one\n' } });
  const { user, model, db, folder, run } = engine;
  const project = await user('create_project', { name: 'P' });
  await user('bind_folder', { id: project.id, folder: 'project' });
  const chatIds: string[] = [];
  for (const title of ['two', 'three']) {
    const { id } = await user('create_task', { title, project_id: project.id });
    chatIds.push(String((await user('start_task', { id })).chatId));
    model.will(call('patch_file', { path: 'a.txt', old_text: 'one', new_text: title }), say('Done.'));
    await run(chatIds.at(-1));
  }
  const statuses = async () => (await db.tasks.toArray()).map(({ status }) => status);
  // Nothing was watching when the runs ended, as after a crash.
  watch(followChats, engine);
  await expect.poll(statuses, PATIENT).toEqual(['in_review', 'in_review']);
  const apply = async (chatId = '') =>
    user('apply_draft', { chat_id: chatId, files: await db.drafts.where({ chatId }).toArray() });
  await apply(chatIds[0]);
  await Promise.allSettled([apply(chatIds[1])]);
  expect(folder.read('a.txt')).toBe('two\n');
  await expect.poll(statuses, PATIENT).toEqual(['done', 'in_review']);

  model.will(say('Looked again.'));
  await engine.send('Look again', chatIds[1]);
  await expect
    .poll(() => db.tasks.toCollection().last(), PATIENT)
    .toMatchObject({ status: 'in_review', rounds: { length: 1 } });
}, 60_000);

test('an evaluation with no sound verdict has no scores, and the earlier one is kept', async () => {
  const { user, model, db } = await startEngine();
  const { id } = await user('create_idea', { title: 'Idea' });
  const verdict = (value: number) => {
    const scores = { value, feasibility: value, novelty: value, ease: value, safety: value };
    return say(
      `\`\`\`json\n${JSON.stringify({ summary: 'S', winner: 'Even', recommendation: 'pursue', scores })}\n\`\`\``,
    );
  };
  model.will(
    say('Pro.'),
    say('Con.'),
    verdict(8),
    say('Pro.'),
    say('Con.'),
    verdict(2),
    say('Good!'),
    verdict(11),
  );
  await user('evaluate_idea', { id });
  expect(model.requests[1]?.messages.at(-1)?.content).toContain('Pro.');
  await expect(user('evaluate_idea', { id })).rejects.toMatchObject({ code: 'bad_verdict' });
  expect(model.requests[6]?.messages.at(-1)?.content).toContain('average 2.0');
  expect((await db.evaluations.toArray()).map(({ state }) => 'verdict' in state)).toEqual([true, false]);
});

test('a promotion that fails at any write leaves nothing', async () => {
  const { user, db, control } = await startEngine();
  const { id } = await user('create_idea', { title: 'Idea' });
  for (const failAt of [1, 2, 3, 4]) {
    let writes = 0;
    control.beforeWrite = () => {
      if (++writes === failAt) throw new Error('Crashed');
    };
    await expect(user('promote_idea', { id, tasks: ['A', 'B'] })).rejects.toThrow('Crashed');
    expect([await db.projects.count(), await db.tasks.count()]).toEqual([0, 0]);
  }
  expect((await user('promote_idea', { id, tasks: ['A', 'B'] })).tasks).toHaveLength(2);
});

test('binding scans a monorepo, and is refused for a taken folder or one that the agent does not hold', async () => {
  const { user, tool, addFolder } = await startEngine();
  await addFolder('mono', {
    'ReadMe.MD':
      '\uFEFF<p align="center">\r\n  <img src="logo.svg" />\r\n</p>\r\n\r\n# Mono\r\n[![CI](ci.svg)](ci)<!-- x -->\r\nText on `<div>` and Map<K>\r\n',
    'apps/web/package.json': '{ "dependencies": { "vue": "^3" } }',
    'api/requirements.txt': 'Django>=5\r\n',
    'node_modules/x/package.json': '{}',
  });
  const { id } = await user('create_project', { name: 'A' });
  expect(await tool(...use('bind_folder', { id, folder: 'mono' }))).toContain('not granted');
  expect((await user('bind_folder', { id, folder: 'mono' })).scan).toEqual({
    stack: ['Python', 'Django', 'Node.js', 'Vue'],
    packages: ['api', 'apps/web'],
    readme: '# Mono\n\nText on `<div>` and Map<K>',
  });
  const second = await user('create_project', { name: 'B' });
  await expect(user('bind_folder', { id: second.id, folder: 'mono' })).rejects.toThrow('“A”');
});

test('purging a chat erases its rows and leaves a tombstone, and is no tool', async () => {
  const { user, tool, db, chatId } = await startEngine();
  const items = [{ kind: 'chat' as const, id: chatId }];
  await tool('task_manager', { action: 'create', title: 'Step' });
  expect(await tool(...use('purge_trash', { items }))).toContain('no tool named');
  await user('purge_trash', { items });
  expect(await db.chats.count()).toBe(1);
  await user('delete_chat', { chat_id: chatId });
  await user('purge_trash', { items });
  for (const table of [db.chats, db.entries, db.calls, db.tasks, db.grants])
    expect(await table.count()).toBe(0);
  expect(await db.changes.get(JSON.stringify(['chats', chatId]))).toMatchObject({ deleted: 1 });
});

test('what is erased is in no table, but for file contents that another chat needs, and spending stays', async () => {
  const { user, tool, send, model, db, chatId } = await startEngine({
    files: { 'a.txt': 'shared' },
    mode: 'review',
  });
  await tool('read_file', { path: 'a.txt' });
  await tool('write_file', { path: 'a.txt', content: 'regret 1' });
  for (const text of ['regret 2', 'regret 3'])
    await user('edit_draft', { chat_id: chatId, file: (await db.drafts.toArray())[0], text });
  const other = newId();
  await user('grant_folder', { folder_id: 'project', scope: other, chat_id: other, writable: true });
  model.will(call('read_file', { path: 'a.txt' }), call('write_file', { path: 'a.txt', content: 'kept' }));
  await send('Keep this', other);
  const project = await user('create_project', { name: 'regret' });
  const idea = await user('create_idea', { title: 'regret' });
  await user('create_task', { title: 'regret', project_id: project.id });
  await user('save_memory', { project_id: project.id, title: '', text: 'regret' });
  const counts = async () => [await db.usage.count(), await db.audit.count()];

  await user('delete_chat', { chat_id: chatId });
  await user('delete_project', { id: project.id });
  await user('delete_idea', { id: idea.id });
  const [usage, audited] = await counts();
  const items = Object.entries({ chat: chatId, project: project.id, idea: idea.id });
  await user('purge_trash', { items: items.map(([kind, id]) => ({ kind, id })) });

  for (const table of db.tables)
    expect(JSON.stringify(await table.toArray()), table.name).not.toContain('regret');
  const contents = (await db.blobs.toArray()).map(({ bytes }) => new TextDecoder().decode(bytes));
  expect(contents.sort()).toEqual(['kept', 'shared']);
  expect(await counts()).toEqual([usage, audited + 1]);
  expect(JSON.stringify(await db.audit.toArray())).toContain('kept');
});

test('a task comes back from the trash with the project or the parent that it went with', async () => {
  const { user, db } = await startEngine();
  const project = await user('create_project', { name: 'Shop' });
  const parent = await user('create_task', { title: 'Parent', project_id: project.id });
  const child = await user('create_task', { title: 'Child', project_id: project.id, parent_id: parent.id });
  for (const [name, id, told] of [
    ['delete_project', project.id, 'Shop'],
    ['delete_task', parent.id, 'Parent'],
  ]) {
    await user(name, { id });
    await user('restore_task', { id: child.id });
    const all = [...(await db.projects.toArray()), ...(await db.tasks.toArray())];
    expect(
      all.map(({ deletedAt }) => deletedAt),
      told,
    ).toEqual([null, null, null]);
  }
});

test('sub-agents run at once with fresh contexts, and stop with their parent', async () => {
  const engine = await startEngine();
  const { user, model, db, chatId } = engine;
  watch(watchRuns, engine);
  const both = gate();
  model.will(
    calls(['delegate', { task: 'Left' }], ['delegate', { task: 'Right' }]),
    [both.opened, ...say('Report.')],
    [never],
  );
  await user('send_message', { chat_id: chatId, text: 'Only the parent knows this' });
  await expect.poll(() => model.requests.length, PATIENT).toBe(3);
  expect(JSON.stringify(model.requests.slice(1))).not.toContain('Only the parent');
  both.open();
  const outcomes = async () =>
    (await db.calls.toArray()).map(({ state }) => ('outcome' in state ? state.outcome : '')).sort();
  await expect.poll(outcomes, PATIENT).toEqual(['', 'ok']);
  await user('stop_run', { chat_id: chatId });
  await expect.poll(() => db.runs.where('state.status').equals('idle').count(), PATIENT).toBe(3);
  expect(await outcomes()).toEqual(['ok', 'stopped']);
}, 60_000);

test('a description is proposed from the scan and not saved, and a refusal names its cause', async () => {
  const { user, model, db } = await startEngine({ files: { 'README.md': 'A shop front.' } });
  const { id } = await user('create_project', { name: 'Shop' });
  await expect(user('describe_project', { id })).rejects.toMatchObject({ code: 'no_scan' });
  await user('bind_folder', { id, folder: 'project' });
  model.will(say('It sells things.'));
  expect(await user('describe_project', { id })).toBe('It sells things.');
  expect(model.requests[0]?.messages.at(-1)?.content).toContain('A shop front.');
  expect((await db.projects.get(id))?.description).toBe('');
  model.will([{ error: { message: 'Out of credit' } }]);
  await expect(user('describe_project', { id })).rejects.toThrow('Out of credit');
});
