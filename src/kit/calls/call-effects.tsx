import type { ReactElement } from 'react';
import type { Effect } from '@/core/chat/records';
import { t } from '@/kit/i18n';
import { toolTitle } from './call-look';

/** What a call did outside the draft, such as a commit. It stays however the call ended, so it is never folded away. */
export function CallEffects({ effects = [] }: { effects?: Effect[] }): ReactElement | null {
  if (effects.length === 0) return null;
  return (
    <ul aria-label={t('call.effects')} className="space-y-0.5 pb-1 pl-6 text-xs wrap-anywhere">
      {effects.map(({ id, name, report }) => (
        <li key={id} className={report === undefined ? 'text-warn' : undefined}>
          {report === undefined
            ? t('call.effectUnknown', { tool: toolTitle(name) })
            : t('call.effectDone', { tool: toolTitle(name), report: report.split('\n')[0] ?? '' })}
        </li>
      ))}
    </ul>
  );
}
