import {
  BookOpen,
  Bot,
  Brain,
  FileDiff,
  MessagesSquare,
  Scale,
  SquareKanban,
  Workflow,
  type LucideIcon,
} from 'lucide-react';
import { statusOfChat } from '@/core/chat/chat-status';
import type { Chat } from '@/core/chat/records';
import type { Task } from '@/features/work/contract';
import { shownStatus } from '@/features/workflows/ui/node-look';
import { db } from '@/kit/db';
import { t } from '@/kit/i18n';
import { linked } from '@/store/live';

const WEEK_MS = 7 * 24 * 60 * 60 * 1000;

export interface AgendaItem {
  to: string;
  icon: LucideIcon;
  title: string;
  why: string;
  /** Whether it waits for the user. If not, it is running. */
  waits: boolean;
}

/** A sub-agent counts only while the call that started it, whose id its chat has, waits for it. */
async function isCurrent(chat: Chat): Promise<boolean> {
  return chat.parentId ? (await db.calls.get(chat.id))?.state.status !== 'done' : !chat.archived;
}

async function runs(): Promise<AgendaItem[]> {
  const items: AgendaItem[] = [];
  for (const { chatId, state } of await db.runs
    .where('state.status')
    .anyOf('running', 'waiting', 'paused', 'failed')
    .toArray()) {
    const chat = await linked(db.chats, chatId);
    // A parent that waits only for its sub-agent is listed as that sub-agent.
    if (!chat || state.status === 'idle' || state.status !== (await statusOfChat(db, chatId))) continue;
    if (state.status !== 'running' && state.status !== 'waiting' && !(await isCurrent(chat))) continue;
    const icon = chat.parentId ? Bot : MessagesSquare;
    items.push({
      to: `/chat/${chatId}`,
      icon,
      title: chat.title,
      why: t(`chats.status.${state.status}`),
      waits: state.status !== 'running',
    });
  }
  return items;
}

async function drafts(): Promise<AgendaItem[]> {
  const items: AgendaItem[] = [];
  for (const chatId of new Set((await db.drafts.toCollection().primaryKeys()).map(([id]) => id))) {
    const chat = await linked(db.chats, chatId);
    const inReview = await db.tasks.where('[status+chatId]').equals(['in_review', chatId]).first();
    if (
      !chat?.title ||
      chat.archived ||
      inReview?.deletedAt === null ||
      (await statusOfChat(db, chatId)) !== 'idle'
    )
      continue;
    items.push({
      to: `/chat/${chatId}`,
      icon: FileDiff,
      title: chat.title,
      why: t('home.draft'),
      waits: true,
    });
  }
  return items;
}

async function evaluations(): Promise<AgendaItem[]> {
  const running = await db.evaluations.where('state.status').equals('running').toArray();
  return (await db.ideas.bulkGet(running.map(({ ideaId }) => ideaId))).flatMap((idea) =>
    idea
      ? [{ to: `/ideas/${idea.id}`, icon: Scale, title: idea.title, why: t('home.evaluating'), waits: false }]
      : [],
  );
}

/** Those under way here, and a workflow's latest run for a week if it broke off: nobody watches a schedule. */
async function workflowRuns(): Promise<AgendaItem[]> {
  const open = await db.workflowRuns.bulkGet(await db.drivenRuns.toCollection().primaryKeys());
  const ids = await db.workflows.toCollection().primaryKeys();
  const latest = await Promise.all(ids.map((workflowId) => db.workflowRuns.where({ workflowId }).last()));
  const broken = latest.filter(
    (run) =>
      (run?.status === 'failed' || run?.status === 'interrupted') && run.updatedAt > Date.now() - WEEK_MS,
  );
  return [...open, ...broken]
    .filter((run) => run !== undefined)
    .map((run) => ({ ...run, status: shownStatus(run) }))
    .map(({ id, workflowId, definition, status }) => ({
      to: `/workflows/${workflowId}/${id}`,
      icon: Workflow,
      title: definition.name,
      why: t(`workflow.status.${status}`),
      waits: status !== 'running',
    }));
}

async function knowledge(): Promise<AgendaItem[]> {
  const items: AgendaItem[] = [];
  const jobs = await db.knowledgeJobs.where('state').anyOf('running', 'interrupted', 'failed').toArray();
  for (const { id, name } of await db.bases.toArray()) {
    const add = (tab: string, why: string, waits: boolean): number =>
      items.push({ to: `/knowledge/${id}?tab=${tab}`, icon: BookOpen, title: name, why, waits });
    const count = await db.knowledge.where({ baseId: id, status: 'draft' }).count();
    if (count > 0) add('draft', t('knowledge.drafts', { count }), true);
    const states = jobs.filter(({ baseId }) => baseId === id).map(({ state }) => state);
    if (states.includes('running')) add('sources', t('home.compiling'), false);
    if (states.some((state) => state !== 'running')) add('sources', t('home.jobStopped'), true);
  }
  return items;
}

async function proposals(): Promise<AgendaItem[]> {
  const count = await db.memories.filter(({ proposal }) => Boolean(proposal)).count();
  const why = t('knowledge.drafts', { count });
  return count > 0
    ? [{ to: '/settings/memory', icon: Brain, title: t('memory.proposal'), why, waits: true }]
    : [];
}

const SOURCES = [runs, drafts, evaluations, workflowRuns, knowledge, proposals];

export async function readAgenda(): Promise<AgendaItem[]> {
  return (await Promise.all(SOURCES.map((source) => source()))).flat();
}

export function reviewsOf(tasks: Task[]): AgendaItem[] {
  const why = t('status.in_review');
  return tasks
    .filter(({ status }) => status === 'in_review')
    .map(({ id, title }) => ({ to: `/tasks/${id}`, icon: SquareKanban, title, why, waits: true }));
}
