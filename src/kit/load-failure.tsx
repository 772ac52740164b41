import type { ReactElement } from 'react';
import type { Failure } from '@/base/errors';
import { remedyFor } from './attempt';
import { Button } from './button';
import { describeFailure, t } from './i18n';
import { Notice } from './notice';

interface FailureProps {
  failure: Failure;
  /** Repeats what failed. */
  again: () => unknown;
}

/** The step that mends a failure, or else a way to try again. */
export function MendButton({ failure, again }: FailureProps): ReactElement {
  const { label, run } = remedyFor(failure, again) ?? { label: t('common.tryAgain'), run: again };
  return <Button onClick={() => run()}>{label}</Button>;
}

/** For a form, whose own button tries again. */
export function FailureNotice({ failure, again }: FailureProps): ReactElement {
  return (
    <Notice tone="bad" text={describeFailure(failure)}>
      {remedyFor(failure, again) && <MendButton failure={failure} again={again} />}
    </Notice>
  );
}

export function LoadFailure({ failure, reload }: { failure: Failure; reload: () => unknown }): ReactElement {
  return (
    <div className="p-2">
      <Notice tone="warn" text={describeFailure(failure)}>
        <MendButton failure={failure} again={reload} />
      </Notice>
    </div>
  );
}
