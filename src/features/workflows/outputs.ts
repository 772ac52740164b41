import type { OperationName, ValueOf } from '@/core/operations/names';
import {
  PRIORITIES,
  PROJECT_STATUSES,
  RECOMMENDATIONS,
  SIDES,
  TASK_STATUSES,
  type Idea,
  type Project,
  type Task,
} from '@/features/work/contract';
import type { NodeBody } from './contract';

/** What is known of a value before a run. */
export type Shape =
  | { kind: 'unknown' | 'number' | 'boolean' }
  /** With `options`, it is always one of those. */
  | { kind: 'string'; options?: readonly string[] }
  | { kind: 'list'; item?: Shape }
  | { kind: 'record'; fields: Record<string, Shape> };

/** The shapes that are true of a type. So the compiler refuses a record's shape that lacks a field of the record. */
type ShapeFor<Value> =
  | typeof UNKNOWN
  | ([Value] extends [string]
      ? { kind: 'string' }
      : [Value] extends [number]
        ? typeof NUMBER
        : [Value] extends [boolean]
          ? typeof BOOLEAN
          : [Value] extends [readonly (infer Item)[]]
            ? { kind: 'list'; item: ShapeFor<Item> }
            : [Value] extends [object]
              ? { kind: 'record'; fields: { [Name in keyof Required<Value>]: ShapeFor<Value[Name]> } }
              : never);

/** It is also the shape of whatever may be null. */
export const UNKNOWN = { kind: 'unknown' } as const;
export const STRING = { kind: 'string' } as const;
export const NUMBER = { kind: 'number' } as const;
export const BOOLEAN = { kind: 'boolean' } as const;

const oneOf = (options: readonly string[]): { kind: 'string'; options: readonly string[] } => ({
  kind: 'string',
  options,
});
const listOf = <Item extends Shape>(item: Item): { kind: 'list'; item: Item } => ({ kind: 'list', item });
const record = <Fields extends Record<string, Shape>>(
  fields: Fields,
): { kind: 'record'; fields: Fields } => ({ kind: 'record', fields });

const STRINGS = listOf(STRING);
const OF_WORK = { id: STRING, description: STRING, createdAt: NUMBER, updatedAt: NUMBER, deletedAt: UNKNOWN };

const TASK: ShapeFor<Task> & Shape = record({
  title: STRING,
  status: oneOf(TASK_STATUSES),
  priority: oneOf(PRIORITIES),
  ...OF_WORK,
  criteria: STRINGS,
  dependsOn: STRINGS,
  rounds: listOf(record({ comment: STRING, at: NUMBER })),
  projectId: UNKNOWN,
  parentId: UNKNOWN,
  ideaId: UNKNOWN,
  chatId: UNKNOWN,
  startedAt: UNKNOWN,
  order: STRING,
  planId: STRING,
  settledTurnId: STRING,
  deletedWith: UNKNOWN,
});

const PROJECT: ShapeFor<Project> & Shape = record({
  name: STRING,
  status: oneOf(PROJECT_STATUSES),
  ...OF_WORK,
  instructions: STRING,
  group: STRING,
  folderId: UNKNOWN,
  writable: BOOLEAN,
  scan: UNKNOWN,
});

const IDEA: ShapeFor<Idea> & Shape = record({
  title: STRING,
  ...OF_WORK,
  tags: STRINGS,
  projectId: UNKNOWN,
  promoted: BOOLEAN,
});

/** The `value` of each operation whose value has parts. That of any other, such as an MCP tool, is unknown. */
const VALUES: Record<string, Shape> = {
  create_task: TASK,
  update_task: TASK,
  advance_task: TASK,
  get_task: TASK,
  start_task: TASK,
  reject_task: TASK,
  list_tasks: listOf(TASK),
  create_project: PROJECT,
  update_project: PROJECT,
  get_project: PROJECT,
  bind_folder: PROJECT,
  list_projects: listOf(PROJECT),
  create_idea: IDEA,
  update_idea: IDEA,
  get_idea: IDEA,
  list_ideas: listOf(IDEA),
  promote_idea: record({ project: PROJECT, tasks: listOf(TASK) }),
  evaluate_idea: record({
    recommendation: oneOf(RECOMMENDATIONS),
    summary: STRING,
    winner: oneOf(SIDES),
    scores: record({ value: NUMBER, feasibility: NUMBER, novelty: NUMBER, ease: NUMBER, safety: NUMBER }),
    firstTasks: STRINGS,
  }),
  run_checks: record({ state: STRING, unrunnable: listOf(UNKNOWN) }),
  get_ci_status: record({
    state: STRING,
    checks: listOf(record({ name: STRING, state: STRING, summary: STRING, url: UNKNOWN })),
  }),
  open_pull_request: record({ number: NUMBER, url: STRING, base: STRING, branch: STRING, state: STRING }),
  http_request: record({ status: NUMBER, body: STRING, json: UNKNOWN }),
  web_search: listOf(record({ title: STRING, url: STRING, content: STRING })),
} satisfies { [Name in OperationName]?: ShapeFor<ValueOf<Name>> };

export function outputsOf(node: NodeBody): Record<string, Shape> {
  switch (node.type) {
    case 'prompt': {
      const fields = Object.entries(node.fields).map(([name, kind]) => [name, { kind }] as const);
      return fields.length > 0 ? Object.fromEntries(fields) : { text: STRING };
    }
    case 'agent':
      return { text: STRING, files: STRINGS };
    case 'review': {
      const criteria = listOf(record({ criterion: STRING, met: BOOLEAN, reason: STRING }));
      return { passed: BOOLEAN, feedback: STRING, criteria };
    }
    case 'script':
      return { text: STRING, json: UNKNOWN };
    case 'operation': {
      const output = {
        text: STRING,
        value: (Object.hasOwn(VALUES, node.name) && VALUES[node.name]) || UNKNOWN,
      };
      return node.each.trim() ? { items: listOf(record(output)) } : output;
    }
    case 'decision': {
      const choice = oneOf(node.multiple ? ['', ...node.options] : node.options);
      return { choice, choices: listOf(oneOf(node.options)), comment: STRING, timedOut: BOOLEAN };
    }
    case 'deliver':
      return { delivered: BOOLEAN, declined: BOOLEAN, branch: STRING };
  }
}
