import type { ReactElement } from 'react';
import type { Failure } from '@/base/errors';
import { attempt } from './attempt';
import { Button } from './button';
import { reconnect } from './folders/access';
import { describeFailure, t } from './i18n';
import { Notice } from './notice';

export function LoadFailure({ failure, reload }: { failure: Failure; reload: () => unknown }): ReactElement {
  const lapsed = failure.code === 'lapsed_grant';
  return (
    <div className="p-2">
      <Notice tone="warn" text={describeFailure(failure)}>
        <Button
          onClick={() =>
            lapsed ? attempt(() => reconnect(String(failure.details?.folder)).then(reload)) : reload()
          }
        >
          {t(lapsed ? 'folders.reconnect' : 'common.tryAgain')}
        </Button>
      </Notice>
    </div>
  );
}
