import type { Failure } from '@/base/errors';
import type { Ask, Effect } from '@/core/chat/records';
import type { Edits } from '@/store/edits';
import type { workflowOperations } from './engine/operations';

export const NODE_TYPES = [
  'prompt',
  'agent',
  'review',
  'script',
  'operation',
  'decision',
  'deliver',
] as const;
export const FIELD_TYPES = ['string', 'number', 'boolean', 'list'] as const;

/** In a template, `{{ expression }}` stands for that expression's value. Expressions are CEL. */
type Template = string;

export type NodeBody =
  /** With `fields`, the model must answer with exactly those. */
  | { type: 'prompt'; prompt: Template; fields: Record<string, (typeof FIELD_TYPES)[number]> }
  | { type: 'agent'; prompt: Template }
  | { type: 'review'; task: Template }
  /** `code` is never a template. Data reaches it as the environment variables in `env`. */
  | { type: 'script'; language: 'bash' | 'python'; code: string; env: Record<string, Template> }
  /** With `each`, it runs once for every `item` of that list. */
  | { type: 'operation'; name: string; input: Record<string, unknown>; each: string }
  /** After `waitSeconds`, if that is set, `fallback` is chosen. With no fallback the node fails. */
  | {
      type: 'decision';
      question: Template;
      options: string[];
      multiple: boolean;
      waitSeconds: number;
      fallback: string;
    }
  | { type: 'deliver'; message: Template };

export type WorkflowNode = NodeBody & {
  /** Expressions refer to its output by this name. */
  id: string;
  x: number;
  y: number;
  /** Whether it runs if any edge into it was taken, or only if all were. */
  join: 'any' | 'all';
  retries: number;
  /** 0 is no limit. Waiting for the user does not count. */
  timeoutSeconds: number;
};

export type NodeOf<Type extends NodeBody['type']> = Extract<WorkflowNode, { type: Type }>;

export interface Edge {
  from: string;
  to: string;
  /** A condition. Empty is always. */
  when: string;
}

export interface Definition {
  name: string;
  description: string;
  /** What a run is started with, as `input.<name>`. */
  inputs: string[];
  nodes: WorkflowNode[];
  edges: Edge[];
  /** For one run. 0 is no limit. */
  maxMinutes: number;
  maxDollars: number;
  /** How often one run reworks a task that is sent back. */
  maxRounds: number;
}

export const DEFAULT_ROUNDS = 3;
export const MAX_ROUNDS = 20;
export const MAX_RETRIES = 5;
/** Of any other number in a workflow. */
export const MAX_LIMIT = 10_000_000;

export interface Workflow extends Definition {
  id: string;
  edits: Edits;
  updatedAt: number;
}

/** What only the user sets, and only for this device. */
export interface WorkflowSetup {
  workflowId: string;
  folderId: string | null;
  /** Empty is no schedule. */
  cron: string;
  input: Record<string, string>;
  /** When the schedule is next due. */
  dueAt: number | null;
}

export type Question =
  | { kind: 'decision'; text: string; until: number | null }
  | { kind: 'approval'; name: string; inputs: unknown[]; asks?: Ask }
  | { kind: 'delivery'; message: string }
  /** The node's agent needs the user in its own chat. */
  | { kind: 'chat' };

export type NodeStatus = 'pending' | 'running' | 'waiting' | 'done' | 'skipped' | 'failed' | 'cancelled';

export interface NodeState {
  status: NodeStatus;
  /** New with each attempt. Only the attempt that holds it may write here. */
  token?: string;
  failures: number;
  /** Its templates, filled in. */
  input?: unknown;
  output?: unknown;
  failure?: Failure;
  question?: Question;
  approved?: boolean;
  /** The `asks` that the user has approved, as JSON. */
  granted?: string[];
  /** Something that is not safe to repeat has begun. */
  started?: boolean;
  /** What the call under way has done outside the draft. */
  effects?: Effect[];
  /** The outputs so far of an operation with `each`. */
  items?: unknown[];
  chatId?: string;
  /** The message that its agent is yet to be sent, since the task has come back from review. */
  rework?: string;
  /** The time that this attempt has spent running. */
  activeMs?: number;
}

export interface RunEvent {
  at: number;
  node: string;
  status: NodeStatus;
}

/**
 * One row, so that the nodes' states and their events always change together. It makes its calls in a chat of the same
 * id. That chat holds its draft, or lies below the chat that holds its task's draft.
 */
export interface WorkflowRun {
  id: string;
  workflowId: string;
  /** As it was when the run started. */
  definition: Definition;
  input: Record<string, string>;
  trigger: 'user' | 'agent' | 'schedule';
  /** The task whose draft it works on. */
  taskId?: string;
  /** How often it has gone back to its agents since it was started or last resumed. */
  rounds?: number;
  /** The comment with which one of its own nodes has sent the task back, until an agent takes that up. */
  sentBack?: string;
  status: 'running' | 'waiting' | 'interrupted' | 'done' | 'failed' | 'cancelled';
  failure?: Failure;
  nodes: Record<string, NodeState>;
  /** The edges that were taken, by their index. */
  taken: number[];
  events: RunEvent[];
  activeMs: number;
  /** What it had cost when it was last resumed. The limit counts from there. */
  costStart: number;
  createdAt: number;
  updatedAt: number;
}

/** A run that this device drives. It does not travel, so a copied run starts nothing. */
export interface DrivenRun {
  runId: string;
  aliveAt: number;
}

export function isUnderWay({ status }: { status: string }): boolean {
  return status === 'running' || status === 'waiting';
}

/** The file that a workflow is exported as. */
export const WORKFLOW_FILE = { format: 'deskhand-workflow', version: 1 } as const;

declare module '@/core/operations/names' {
  interface FeatureOperations {
    workflows: typeof workflowOperations;
  }
}

declare module '@/base/error-codes' {
  interface FeatureErrors {
    workflows:
      | 'agent_stopped'
      | 'bad_choice'
      | 'bad_each'
      | 'bad_expression'
      | 'bad_field_type'
      | 'bad_line'
      | 'bad_name'
      | 'bad_operation'
      | 'bad_reference'
      | 'bad_schedule'
      | 'bad_structure'
      | 'bad_time'
      | 'braces_in_code'
      | 'cannot_run'
      | 'dangling_edge'
      | 'expression_division'
      | 'expression_field'
      | 'expression_function'
      | 'expression_index'
      | 'expression_number'
      | 'expression_pattern'
      | 'expression_syntax'
      | 'expression_time'
      | 'expression_types'
      | 'field_missing'
      | 'field_options'
      | 'field_type'
      | 'field_unknown'
      | 'in_cycle'
      | 'input_missing'
      | 'name_taken'
      | 'no_nodes'
      | 'no_such_option'
      | 'no_such_output'
      | 'nobody_decided'
      | 'node_incomplete'
      | 'node_over'
      | 'node_rejected'
      | 'node_timeout'
      | 'not_a_condition'
      | 'not_a_workflow'
      | 'not_an_object'
      | 'open_braces'
      | 'output_too_large'
      | 'run_cost_limit'
      | 'run_has_task'
      | 'run_round_limit'
      | 'run_time_limit'
      | 'script_failed'
      | 'workflow_busy'
      | 'workflow_syntax'
      | 'workflow_too_large';
  }
}

declare module '@/core/operations/audit-records' {
  interface ChatCallers {
    workflow: true;
  }
}
