import { GitBranch } from 'lucide-react';
import type { ReactElement } from 'react';
import { t } from '@/kit/i18n';
import { useOverview } from './use-overview';

export function BranchLabel({ chatId }: { chatId: string }): ReactElement | null {
  const overview = useOverview(chatId);
  if (!overview) return null;
  const name = overview.branch ?? t('git.detached', { commit: overview.head ?? '' });
  const text = overview.isUnfinished ? t('git.unfinished', { name }) : name;
  return (
    <p
      role="note"
      aria-label={t('git.ref.branch', { name: text })}
      title={t('git.ref.branch', { name: text })}
      className="flex h-7 max-w-44 min-w-12 items-center gap-1 px-1.5 text-muted"
    >
      <GitBranch />
      <span className="truncate">{text}</span>
    </p>
  );
}
