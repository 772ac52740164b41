import {
  Bot,
  ClipboardCheck,
  MessageSquareText,
  PackageCheck,
  SquareTerminal,
  UserCheck,
  Wrench,
  type LucideIcon,
} from 'lucide-react';
import type { NodeBody, NodeStatus, WorkflowRun } from '@/features/workflows/contract';
import type { Tone } from '@/kit/badge';
import { toolTitle } from '@/kit/calls/call-look';
import { t } from '@/kit/i18n';

export const NODE_ICONS: Record<NodeBody['type'], LucideIcon> = {
  prompt: MessageSquareText,
  agent: Bot,
  review: ClipboardCheck,
  script: SquareTerminal,
  operation: Wrench,
  decision: UserCheck,
  deliver: PackageCheck,
};

export const STATUS_TONES: Record<NodeStatus | WorkflowRun['status'], Tone> = {
  pending: 'plain',
  running: 'accent',
  waiting: 'warn',
  interrupted: 'warn',
  done: 'good',
  skipped: 'plain',
  failed: 'bad',
  cancelled: 'plain',
};

/** One branch can need the user while another runs, and a list should say the first. */
export function shownStatus({ status, nodes }: WorkflowRun): WorkflowRun['status'] {
  return status === 'running' && Object.values(nodes).some(({ question }) => question) ? 'waiting' : status;
}

export function blankBody(type: NodeBody['type']): NodeBody {
  const bodies: { [Type in NodeBody['type']]: Extract<NodeBody, { type: Type }> } = {
    prompt: { type: 'prompt', prompt: '', fields: {} },
    agent: { type: 'agent', prompt: '' },
    review: { type: 'review', task: '' },
    script: { type: 'script', language: 'bash', code: '', env: {} },
    operation: { type: 'operation', name: '', input: {}, each: '' },
    decision: {
      type: 'decision',
      question: '',
      options: [t('workflow.yes'), t('workflow.no')],
      multiple: false,
      waitSeconds: 0,
      fallback: '',
    },
    deliver: { type: 'deliver', message: '' },
  };
  return bodies[type];
}

/** A few words on what a node does. */
export function gistOf(node: NodeBody): string {
  if ('prompt' in node) return node.prompt;
  if (node.type === 'script') return node.code;
  if (node.type === 'operation') return node.name && toolTitle(node.name);
  return node.type === 'decision' ? node.question : '';
}
