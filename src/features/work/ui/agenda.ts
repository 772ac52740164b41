import { Scale, SquareKanban } from 'lucide-react';
import { BOARD, tasksWhere } from '@/features/work/contract';
import { db } from '@/kit/db';
import { t } from '@/kit/i18n';
import type { AgendaItem } from '@/kit/places';

export async function evaluations(): Promise<AgendaItem[]> {
  const running = await db.evaluations.where('state.status').equals('running').toArray();
  return (await db.ideas.bulkGet(running.map(({ ideaId }) => ideaId))).flatMap((idea) =>
    idea
      ? [{ to: `/ideas/${idea.id}`, icon: Scale, title: idea.title, why: t('home.evaluating'), waits: false }]
      : [],
  );
}

export async function reviews(): Promise<AgendaItem[]> {
  const why = t('status.in_review');
  return (await tasksWhere(db, 'planId', BOARD))
    .filter(({ status }) => status === 'in_review')
    .map(({ id, title }) => ({ to: `/tasks/${id}`, icon: SquareKanban, title, why, waits: true }));
}
