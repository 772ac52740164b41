// Before Dexie loads, or its live queries never start.
import 'fake-indexeddb/auto';
import fs from 'node:fs';
import { IDBFactory } from 'fake-indexeddb';
import { expect, onTestFinished, test } from 'vitest';
import { TABLES } from '@/app/tables';
import { draftOf } from '@/core/workspace/draft/drafts';
import { followChats } from '@/features/work/engine/follow-chats';
import { fireSchedules } from '@/features/workflows/engine/start';
import { templateOf } from '@/features/workflows/templates';
import { openTestDb } from '../../support/database';
import { call, say } from '../../support/model-server';
import { startWorkflows, statuses } from '../../support/workflows';

const PATIENT = { timeout: 30_000 };
const IMPLEMENT = templateOf('implement');
/** The template as the first release had it, with a decision and a node that sends the task back. */
const FIRST_RELEASE = JSON.parse(fs.readFileSync('tests/fixtures/implement-1.json', 'utf8'));

const write = (content: string, path = 'a.txt') => call('write_file', { path, content });
const judged = (met = true) =>
  say(JSON.stringify({ criteria: [{ met, reason: met ? 'It does.' : 'Not yet.' }] }));
const round = (content: string, met = true) => [write(content), say(`Wrote ${content}.`), judged(met)];

/** A task of a project whose folder is not the workflow's. */
async function startTask() {
  const engine = await startWorkflows({ files: { 'a.txt': 'other' } });
  const { user, db, runtime, drive, settled, model } = engine;
  const own = await engine.addFolder('own', {});
  const project = await user('create_project', { name: 'Own' });
  await user('bind_folder', { id: project.id, folder: 'own' });
  const { id } = await user('create_task', { title: 'Write a', project_id: project.id });
  const errors: unknown[] = [];
  const following = followChats(runtime, (error) => errors.push(error));
  const driving: Promise<void>[] = [];
  onTestFinished(async () => {
    for (const { runId } of await db.drivenRuns.toArray())
      await user('cancel_workflow_run', { run_id: runId });
    await Promise.all(driving);
    following.unsubscribe();
    expect(errors).toEqual([]);
  });
  const task = () => db.tasks.get(id);
  return {
    ...engine,
    own,
    id,
    task,
    draft: async () => draftOf(db, (await task()).chatId),
    reaches: (status: string) => expect.poll(task, PATIENT).toMatchObject({ status }),
    /** All that the model was sent in the request before the last `back`. */
    told: (back = 0) => JSON.stringify(model.requests.at(-1 - back).messages),
    goOn: (runId: string) => (driving.push(drive(runId)), settled(runId)),
    runOn: async (graph: object) => {
      const runId = await engine.start(graph, { task_id: id });
      driving.push(drive(runId));
      return settled(runId);
    },
  };
}

test('a run drafts for its task in the task’s folder, reworks that draft when it is sent back, and only delivery makes it done', async () => {
  const { user, model, db, folder, own, id, task, draft, told, runOn, settled, asked, tool } =
    await startTask();
  model.will(...round('one', false));
  const run = await runOn(IMPLEMENT);
  expect([(await task()).status, await draft()]).toMatchObject(['in_review', [{ path: '/own/a.txt' }]]);

  await expect(user('advance_task', { id, status: 'done' })).rejects.toMatchObject({ code: 'draft_open' });
  expect(await tool('use_tool', { name: 'advance_task', input: { id, status: 'done' } })).toContain(
    'yet to apply',
  );
  await expect(user('run_workflow', { id: run.workflowId, input: { task_id: id } })).rejects.toMatchObject({
    code: 'task_busy',
  });

  const line = { path: '/own/a.txt', side: 'new', line: 1, quote: 'one', text: 'Count on' };
  await user('add_line_comment', { chat_id: (await task()).chatId, ...line });
  model.will(...round('two'));
  await user('reject_task', { id, comment: 'Too low' });
  const again = await settled(run.id);
  expect(told(1)).toMatch(/Wrote one.*Too low.*Count on.*Not yet/);
  expect([await task(), await db.drafts.count(), await db.lineComments.count()]).toMatchObject([
    { status: 'in_review', rounds: { length: 1 } },
    1,
    0,
  ]);

  const delivery = { ...asked(again, 'deliver'), to: 'folder', files: await draft() };
  await expect(user('deliver_run', { ...delivery, ...asked(run, 'deliver') })).rejects.toMatchObject({
    code: 'node_over',
  });
  await expect(
    user('deliver_run', { ...delivery, files: [{ ...delivery.files[0], after: null }] }),
  ).rejects.toMatchObject({
    code: 'draft_changed',
  });
  await user('deliver_run', delivery);
  expect([(await settled(run.id)).status, (await task()).status]).toEqual(['done', 'done']);
  expect([own.read('a.txt'), folder.read('a.txt')]).toEqual(['two', 'other']);
}, 60_000);

test('the first release’s template reworks too, up to its limit of rounds, and Resume allows more', async () => {
  const { user, model, own, task, draft, told, runOn, goOn, settled, asked } = await startTask();
  model.will(...round('one'), ...round('two'));
  let run = await runOn({ ...FIRST_RELEASE, maxRounds: 1 });
  const decide = async (choice: string, comment = '') => {
    await user('decide_node', { ...asked(run, 'approval'), choices: [choice], comment });
    run = await settled(run.id);
  };
  await decide('Send back', 'Again');
  expect([run.nodes.approval.question.text, told(1)]).toEqual([
    expect.stringContaining('Wrote two.'),
    expect.stringContaining('Again'),
  ]);
  await decide('Send back', 'Once more');
  expect([run.failure.code, model.requests.length]).toEqual(['run_round_limit', 6]);

  model.will(...round('three'));
  await user('resume_workflow_run', { run_id: run.id });
  run = await goOn(run.id);
  expect(told(1)).toContain('Once more');
  await decide('Accept');
  await user('deliver_run', { ...asked(run, 'deliver'), to: 'folder', files: await draft() });
  expect([(await settled(run.id)).status, own.read('a.txt')]).toEqual(['done', 'three']);
  expect(await task()).toMatchObject({
    status: 'done',
    rounds: [{ comment: 'Again' }, { comment: 'Once more' }],
  });
}, 60_000);

test('a graph with an agent of its own for what is sent back is not taken back as well', async () => {
  const { user, model, runOn, settled, asked } = await startTask();
  model.will(...round('one'), say('Mended.'));
  const run = await runOn({
    ...FIRST_RELEASE,
    nodes: [...FIRST_RELEASE.nodes, { id: 'mend', type: 'agent', prompt: '{{approval.comment}}' }],
    edges: [...FIRST_RELEASE.edges, { from: 'send_back', to: 'mend' }],
  });
  await user('decide_node', { ...asked(run, 'approval'), choices: ['Send back'], comment: 'Again' });
  expect(statuses(await settled(run.id))).toMatchObject({
    approval: 'done',
    mend: 'done',
    deliver: 'skipped',
  });
}, 60_000);

test('a chat and a workflow take turns on one draft, which outlives the deletion of either', async () => {
  const { user, model, db, own, id, task, draft, told, runOn, settled, asked, run, reaches } =
    await startTask();
  const { chatId } = await user('start_task', { id });
  model.will(write('chat', 'b.txt'), say('Wrote b.'));
  await run(chatId);
  await reaches('in_review');
  await user('delete_chat', { chat_id: chatId });

  model.will(...round('flow'));
  const waiting = await runOn(IMPLEMENT);
  expect(told()).toMatch(/a\.txt.*b\.txt/);
  await user('deliver_run', { ...asked(waiting, 'deliver'), to: 'nowhere', files: [] });
  await settled(waiting.id);
  await user('delete_workflow', { id: waiting.workflowId });
  await user('delete_chat', { chat_id: chatId });

  model.will(write('again', 'c.txt'), say('Wrote c.'));
  await user('reject_task', { id, comment: 'One more' });
  await run(chatId);
  await reaches('in_review');
  expect([(await task()).chatId, (await db.chats.get(chatId)).deletedAt]).toEqual([chatId, null]);
  await user('apply_draft', { chat_id: chatId, files: await draft() });
  await reaches('done');
  expect(['a.txt', 'b.txt', 'c.txt'].map((path) => own.read(path))).toEqual(['flow', 'chat', 'again']);

  // Changes that are drafted later open it again.
  model.will(write('late'), say('Wrote more.'));
  await user('send_message', { chat_id: chatId, text: 'And this' });
  await run(chatId);
  await reaches('in_review');
}, 60_000);

test('while a run has the task, what is written in its chats goes to the run’s agent, and starts no other', async () => {
  const { user, model, db, id, task, told, runOn, settled, run, reaches } = await startTask();
  const { chatId } = await user('start_task', { id });
  model.will(write('chat', 'b.txt'), say('Wrote b.'));
  await run(chatId);
  await reaches('in_review');
  const { leafId } = await db.chats.get(chatId);
  model.will(...round('one'));
  const { id: runId, nodes } = await runOn(IMPLEMENT);
  const agent = nodes.implement.chatId;

  for (const [from, text] of [
    [chatId, 'Fix the CI'],
    [agent, 'And the docs'],
  ]) {
    model.will(...round(text));
    expect(await user('send_message', { chat_id: from, text })).toBe(agent);
    await settled(runId);
    expect(told(1)).toContain(`Sent back from review\\n\\n${text}`);
  }
  const line = { path: '/own/a.txt', side: 'new', line: 1, quote: 'And', text: 'Shorter' };
  await user('add_line_comment', { chat_id: chatId, ...line });
  model.will(...round('short'));
  await user('send_line_comments', { chat_id: chatId });
  await settled(runId);
  expect(told(1).match(/Shorter/g)).toHaveLength(1);

  const refused = { code: 'run_has_task' };
  await expect(user('regenerate_answer', { chat_id: chatId, entry_id: leafId })).rejects.toMatchObject(
    refused,
  );
  await expect(user('resume_run', { chat_id: chatId })).rejects.toMatchObject(refused);
  const replaces = (await db.entries.get(leafId)).turnId;
  await expect(user('send_message', { chat_id: chatId, text: 'Other', replaces })).rejects.toMatchObject(
    refused,
  );
  expect([await db.chats.get(chatId), await task()]).toMatchObject([{ leafId }, { rounds: { length: 4 } }]);
}, 60_000);

test('a message for an agent that is yet to start, or is at work, reaches it', async () => {
  const { user, model, db, task, told, runOn, settled, asked } = await startTask();
  const waiting = await runOn({
    inputs: ['task_id'],
    nodes: [
      { id: 'ask', type: 'decision', question: 'Begin?', options: ['Yes'] },
      { id: 'work', type: 'agent', prompt: 'Work' },
    ],
    edges: [{ from: 'ask', to: 'work' }],
  });
  const { chatId } = await task();
  await user('send_message', { chat_id: chatId, text: 'Use tabs' });
  await user('decide_node', { ...asked(waiting, 'ask'), choices: ['Yes'] });
  await expect.poll(() => db.runs.count(), PATIENT).toBe(1);
  await user('send_message', { chat_id: chatId, text: 'Be brief' });
  model.will(say('Begun.'), say('Done.'));
  expect((await settled(waiting.id)).status).toBe('done');
  expect([told(), await db.runs.get(chatId)]).toEqual([
    expect.stringMatching(/Work.*Use tabs.*Be brief/),
    undefined,
  ]);
}, 60_000);

test('a delivery is a review even with no step that moves the task, and setting the task aside ends the run', async () => {
  const { user, model, db, id, draft, told, runOn, reaches, run } = await startTask();
  model.will(write('one'), say('Done.'));
  const waiting = await runOn({
    inputs: ['task_id'],
    nodes: [
      { id: 'work', type: 'agent', prompt: 'Work' },
      { id: 'deliver', type: 'deliver' },
    ],
    edges: [{ from: 'work', to: 'deliver' }],
  });
  await reaches('in_review');
  await user('advance_task', { id, status: 'cancelled' });
  expect((await db.workflowRuns.get(waiting.id)).status).toBe('cancelled');

  await user('delete_workflow', { id: waiting.workflowId });
  await user('advance_task', { id, status: 'todo' });
  model.will(say('Looked.'));
  await run((await user('start_task', { id })).chatId);
  expect([told(), await draft()]).toMatchObject([
    expect.stringMatching(/Write a.*own\/a\.txt/),
    { length: 1 },
  ]);
}, 60_000);

test('a task follows its project to another folder, but not while its changes wait, and borrows no other project’s', async () => {
  const { user, model, db, id, draft, run, reaches, save, runtime, control } = await startTask();
  const other = await user('create_project', { name: 'Other' });
  await user('bind_folder', { id: other.id, folder: 'project' });
  const { chatId } = await user('start_task', { id });
  model.will(write('one'), say('Done.'));
  await run(chatId);
  await reaches('in_review');
  const move = () => user('update_task', { id, project_id: other.id });
  await expect(move()).rejects.toMatchObject({ code: 'draft_open' });
  await user('discard_draft', { chat_id: chatId, files: await draft() });
  await move();
  model.will(write('two', 'b.txt'), say('Done.'));
  await user('reject_task', { id, comment: 'Over there' });
  await run(chatId);
  expect([await draft(), await db.grants.where({ scope: chatId }).count()]).toMatchObject([
    [{ path: '/project/b.txt' }],
    1,
  ]);

  const bare = await user('create_project', { name: 'Bare' });
  const input = { task_id: (await user('create_task', { title: 'Homeless', project_id: bare.id })).id };
  const workflowId = await save(IMPLEMENT);
  await user('set_up_workflow', { id: workflowId, folder_id: 'project', cron: '0 9 * * *', input });
  await expect(user('run_workflow', { id: workflowId, input })).rejects.toThrow('“Bare”, has no folder');
  control.clockAhead = 2 * 86_400_000;
  await fireSchedules(runtime);
  expect(await db.workflowRuns.toArray()).toMatchObject([
    { status: 'failed', failure: { code: 'task_needs_folder' } },
  ]);
}, 60_000);

test('a run that the first release left waiting becomes its task’s draft, and is reworked and delivered', async () => {
  const { user, model, db, own, id, task, draft, runOn, goOn, settled, asked } = await startTask();
  model.will(...round('one'), ...round('two'));
  const waiting = await runOn(FIRST_RELEASE);

  // Its rows as that release stored them go through the database's own upgrade, and come back.
  const {
    taskId: _task,
    definition: { maxRounds: _rounds, ...definition },
    ...stored
  } = waiting;
  const options = { indexedDB: new IDBFactory() };
  const old = openTestDb(options, TABLES, 1);
  await old.workflowRuns.put({ ...stored, definition });
  await old.tasks.put({ ...(await task()), chatId: null });
  await old.drafts.bulkPut(await draft());
  old.close();
  const upgraded = openTestDb(options);
  await db.tasks.put(await upgraded.tasks.get(id));
  await db.workflowRuns.put(await upgraded.workflowRuns.get(waiting.id));
  upgraded.close();

  await expect(user('advance_task', { id, status: 'done' })).rejects.toMatchObject({ code: 'draft_open' });
  await user('decide_node', { ...asked(waiting, 'approval'), choices: ['Send back'], comment: 'Again' });
  await user('decide_node', { ...asked(await goOn(waiting.id), 'approval'), choices: ['Accept'] });
  await user('deliver_run', {
    ...asked(await settled(waiting.id), 'deliver'),
    to: 'folder',
    files: await draft(),
  });
  expect([(await settled(waiting.id)).status, (await task()).status, own.read('a.txt')]).toEqual([
    'done',
    'done',
    'two',
  ]);
}, 60_000);
