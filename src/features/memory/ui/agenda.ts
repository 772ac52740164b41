import { Brain } from 'lucide-react';
import { db } from '@/kit/db';
import { t } from '@/kit/i18n';
import type { AgendaItem } from '@/kit/places';

export async function readAgenda(): Promise<AgendaItem[]> {
  const count = await db.memories.filter(({ proposal }) => Boolean(proposal)).count();
  const why = t('memory.toReview', { count });
  return count > 0
    ? [{ to: '/settings/memory', icon: Brain, title: t('memory.proposal'), why, waits: true }]
    : [];
}
