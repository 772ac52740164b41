import { RECORD_KINDS } from '@/features/work/ui/record-kinds';
import { registerFeatures } from '@/kit/slots';
// Before Dexie loads, or its live queries never start.
import 'fake-indexeddb/auto';
import { expect, onTestFinished, test } from 'vitest';
import type { AuditRow } from '@/core/operations/audit-records';
import { auditCsv } from '@/features/audit/ui/audit-csv';
import { namedRecords } from '@/kit/calls/named-records';
import { recordKindOf } from '@/features/work/ui/record-kinds';
import { BOARD, type Task } from '@/features/work/contract';
import { tasksWhere } from '@/features/work/contract';
import { watchBoard } from '@/features/work/ui/tasks/watch-board';
import { withRenamed } from '@/features/workflows/ui/graph-edits';
import { startEngine } from '../../support/engine';

const PATIENT = { timeout: 30_000 };

test('the board follows every kind of write, and reads only the tasks that were written', async () => {
  const { db, user } = await startEngine();
  const project = await user('create_project', { name: 'Many' });
  const first = await user('create_task', { title: 'First' });
  const many = Array.from({ length: 300 }, (_, n) => ({
    ...first,
    id: `t${n}`,
    order: `c${100 + n}`,
    projectId: project.id,
  }));
  await db.tasks.bulkAdd(many);
  let board: Task[] = [];
  const errors: unknown[] = [];
  onTestFinished(
    watchBoard(
      db,
      (tasks) => (board = tasks),
      (error) => errors.push(error),
    ),
  );

  /** A row that is read again is a new object. */
  async function rowsReadFor(change: () => Promise<unknown>) {
    const before = new Set(board);
    await change();
    const stored = await tasksWhere(db, 'planId', BOARD);
    await expect.poll(() => board, PATIENT).toEqual(stored);
    return board.filter((task) => !before.has(task)).length;
  }
  await expect.poll(() => board.length, PATIENT).toBe(301);
  expect(
    await rowsReadFor(() => user('advance_task', { id: 't7', status: 'blocked', before_id: first.id })),
  ).toBe(1);
  expect(board[0]).toMatchObject({ id: 't7', status: 'blocked' });
  expect(
    await rowsReadFor(() => Promise.all(['t1', 't2'].map((id) => user('update_task', { id, title: 'New' })))),
  ).toBe(2);
  expect(await rowsReadFor(() => user('task_manager', { action: 'create', title: 'A step' }))).toBe(0);
  expect(await rowsReadFor(() => user('delete_task', { id: 't3' }))).toBe(0);
  expect(await rowsReadFor(() => user('restore_task', { id: 't3' }))).toBe(1);
  await rowsReadFor(() => user('delete_project', { id: project.id }));
  expect(board).toEqual([first]);
  expect(errors).toEqual([]);
});

test('a card names the records that id arguments point at, and never swaps other text for a name', async () => {
  const { db, user } = await startEngine();
  const idea = await user('create_idea', { title: 'Gift cards' });
  const task = await user('create_task', { title: 'Print them' });
  const input = { id: idea.id, depends_on: [task.id, 'unknown'], comment: task.id };
  registerFeatures([{ lists: { recordKinds: RECORD_KINDS } }]);
  expect(await namedRecords(db, input)).toEqual([
    { argument: 'id', id: idea.id, kind: 'kind.idea', name: 'Gift cards' },
    { argument: 'depends_on', id: task.id, kind: 'kind.task', name: 'Print them' },
  ]);
});

test.each([
  ['evaluate_idea', 'id', 'idea'],
  ['bind_folder', 'id', 'project'],
  ['advance_task', 'id', 'task'],
  ['create_task', 'project_id', 'project'],
  ['create_task', 'title', undefined],
  ['task_manager', 'parent_id', undefined],
  ['delete_provider', 'id', undefined],
])('the form of %s looks up %s among: %s', (operation, field, kind) => {
  expect(recordKindOf(operation, field)).toBe(kind);
});

test.each([
  ['=1+1', `"'=1+1"`],
  [' @SUM(1)', `"' @SUM(1)"`],
  ['a;-2', `"a;'-2"`],
  ['a\n+2', `"a\n'+2"`],
  ['a";"=3', `"a"";'""=3"`],
])('the audit exports %j as text', (operation, cell) => {
  const row = {
    operation,
    startedAt: 0,
    caller: { kind: 'user' },
    input: '{}',
    decidedBy: 'user',
    outcome: 'ok',
    durationMs: 1,
  };
  expect(auditCsv([row as AuditRow])).toContain(`,${cell},`);
});

test('renaming a node renames it in every expression, and in no text, string, field or code', () => {
  const graph = (name: string) => ({
    nodes: [
      { id: name, type: 'prompt', prompt: 'rate it', fields: { rate: 'number' } },
      {
        id: 'b',
        type: 'script',
        code: 'echo {{rate}}',
        env: { A: `{{ ${name}.rate }} rate {{rated.text}}` },
      },
      {
        id: 'c',
        type: 'operation',
        name: 'x',
        each: `${name}.list`,
        input: { deep: [`{{size(${name}.rate)}}`] },
      },
    ],
    edges: [{ from: name, to: 'b', when: `${name}.rate > 1 && input.rate == "a \\" rate"` }],
  });
  expect(withRenamed(graph('rate'), 'rate', 'judge')).toEqual(graph('judge'));
});
