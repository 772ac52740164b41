import type { ReactElement } from 'react';

/** Without a `share`, from 0 to 1, it only shows that work goes on. */
export function ProgressBar({ label, share }: { label: string; share?: number }): ReactElement {
  const percent = share === undefined ? undefined : Math.round(share * 100);
  return (
    <div
      role="progressbar"
      aria-label={label}
      aria-valuenow={percent}
      className="h-1 w-full rounded-full bg-hover"
    >
      <div
        className={`h-full rounded-full bg-accent ${percent === undefined ? 'motion-safe:animate-pulse' : 'transition-[width]'}`}
        style={{ width: `${percent ?? 100}%` }}
      />
    </div>
  );
}
