import { LoaderCircle, TriangleAlert, type LucideIcon } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { ErrorBoundary, type FallbackProps } from 'react-error-boundary';
import { isPartMissing, toFailure } from '@/base/errors';
import { Button } from './button';
import { describeFailure, t } from './i18n';
import { installUpdate } from './versions';

interface EmptyStateProps {
  icon: LucideIcon;
  title: string;
  text?: string;
  children?: ReactNode;
}

export function EmptyState({ icon: Icon, title, text, children }: EmptyStateProps): ReactElement {
  return (
    <div className="m-auto flex max-w-md flex-col items-center gap-2 p-6 text-center">
      <span className="mb-1 rounded-xl bg-hover p-2.5 text-muted">
        <Icon className="size-5" />
      </span>
      <h2 className="text-base font-semibold">{title}</h2>
      {text && <p className="text-muted wrap-anywhere">{text}</p>}
      {children && <div className="mt-2 flex flex-wrap justify-center gap-2">{children}</div>}
    </div>
  );
}

export function Spinner(): ReactElement {
  return <LoaderCircle className="text-muted motion-safe:animate-spin" />;
}

export function Loading(): ReactElement {
  return (
    <div role="status" aria-label={t('common.loading')} className="m-auto flex justify-center p-6">
      <Spinner />
    </div>
  );
}

function Broken({ error, resetErrorBoundary }: FallbackProps): ReactElement {
  return (
    <EmptyState icon={TriangleAlert} title={t('common.paneFailed')} text={describeFailure(toFailure(error))}>
      {/* React and the browser both remember an import that failed. */}
      {!isPartMissing(error) && <Button onClick={() => resetErrorBoundary()}>{t('common.tryAgain')}</Button>}
      <Button onClick={() => (isPartMissing(error) ? void installUpdate() : location.reload())}>
        {t('common.reload')}
      </Button>
    </EmptyState>
  );
}

/** Keeps a fault inside one pane. A new `resetKey` clears the fault. */
export function Pane({ resetKey, children }: { resetKey?: unknown; children: ReactNode }): ReactElement {
  return (
    <ErrorBoundary FallbackComponent={Broken} resetKeys={[resetKey]}>
      {children}
    </ErrorBoundary>
  );
}
