import { BookOpen } from 'lucide-react';
import { staleAmong } from '@/features/knowledge/staleness';
import { db } from '@/kit/db';
import { t } from '@/kit/i18n';
import type { AgendaItem } from '@/kit/places';

export async function readAgenda(): Promise<AgendaItem[]> {
  const items: AgendaItem[] = [];
  const jobs = await db.knowledgeJobs.where('state').anyOf('running', 'interrupted', 'failed').toArray();
  for (const { id, name } of await db.bases.toArray()) {
    const add = (tab: string, why: string, waits: boolean): number =>
      items.push({ to: `/knowledge/${id}?tab=${tab}`, icon: BookOpen, title: name, why, waits });
    const count = await db.knowledge.where({ baseId: id, status: 'draft' }).count();
    if (count > 0) add('draft', t('knowledge.drafts', { count }), true);
    const stale = await staleAmong(
      db,
      await db.knowledge.where({ baseId: id, status: 'approved' }).toArray(),
    );
    if (stale.size > 0) add('approved', t('knowledge.staleCount', { count: stale.size }), true);
    const states = jobs.filter(({ baseId }) => baseId === id).map(({ state }) => state);
    if (states.includes('running')) add('sources', t('home.compiling'), false);
    if (states.some((state) => state !== 'running')) add('sources', t('home.jobStopped'), true);
  }
  return items;
}
