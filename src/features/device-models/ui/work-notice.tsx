import type { ReactElement } from 'react';
import type { DeviceWork } from '@/core/chat/records';
import { t } from '@/kit/i18n';
import { Notice } from '@/kit/notice';
import { ProgressBar } from '@/kit/progress-bar';

/** On a processor the first word can take minutes, and a spinner alone would look like a hang. */
export function DeviceWorkNotice({ work }: { work: DeviceWork }): ReactElement {
  return (
    <Notice text={t(`device.work.${work.step}`)}>
      <ProgressBar label={t('transfer.progress')} share={'share' in work ? work.share : undefined} />
    </Notice>
  );
}
