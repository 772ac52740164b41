import type { ReactElement, ReactNode } from 'react';
import type { Failure } from '@/base/errors';
import { t } from '@/kit/i18n';
import { LoadFailure } from '@/kit/load-failure';
import { Loading } from '@/kit/states';
import { IdentityForm } from './git-page';
import { HostForm } from './hosts';

interface PlanViewProps {
  failure?: Failure;
  reload: () => Promise<void>;
  children: ReactNode;
}

/** What a dialog would do, or in its place the form for whatever is missing. */
export function PlanView({ failure, reload, children }: PlanViewProps): ReactElement {
  if (!failure) return <>{children || <Loading />}</>;
  const needsHost = failure.code === 'git_no_token' || failure.code === 'git_no_forge';
  if (!needsHost && failure.code !== 'git_identity') return <LoadFailure failure={failure} reload={reload} />;
  return (
    <div className="rounded-lg border bg-sunken p-3">
      {needsHost && (
        <p className="mb-4 text-muted">
          {t('git.host.needed')} {t('git.hostsHint')}
        </p>
      )}
      {needsHost ? (
        <HostForm origin={String(failure.details?.origin)} onSaved={reload} />
      ) : (
        <IdentityForm onSaved={reload} />
      )}
    </div>
  );
}
