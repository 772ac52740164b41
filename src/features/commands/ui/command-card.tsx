import type { ReactElement } from 'react';
import type { Call } from '@/core/chat/records';
import { requestOf } from '@/core/operations/call-request';
import type { CommandCard } from '@/features/commands/contract';
import { StoredPicture } from '@/kit/diff/picture';
import { Fold } from '@/kit/fold';
import { t } from '@/kit/i18n';
import { PlainOutput } from '@/kit/plain-output';
import { useProgress } from './progress';

const LIVE_LINES = 12;

function commandCardOf({ state }: Call): CommandCard | undefined {
  return 'result' in state && state.result.card?.kind === 'command' ? state.result.card : undefined;
}

/** The command or the code in full, and what it printed. Nothing for any other call. */
export function CommandDetail({ call }: { call: Call }): ReactElement | null {
  const { name, input } = requestOf(call);
  const source = name === 'run_command' ? input?.command : name === 'run_python' ? input?.code : null;
  if (typeof source !== 'string') return null;
  const output = commandCardOf(call)?.output;
  return (
    <>
      <PlainOutput text={name === 'run_command' ? `$ ${source}` : source} />
      {output && <PlainOutput text={output} />}
    </>
  );
}

function CommandPictures({ call }: { call: Call }): ReactElement | null {
  const images = commandCardOf(call)?.images ?? [];
  if (images.length === 0) return null;
  return (
    <div className="flex flex-wrap items-start gap-2 py-1">
      {images.map((image) => (
        <StoredPicture key={image.path} {...image} />
      ))}
    </div>
  );
}

/** What a command that is still running has printed, or how far its runtime has loaded. */
export function CommandProgress({ callId }: { callId: string }): ReactElement | null {
  const progress = useProgress((all) => all[callId]);
  if (!progress) return null;
  const { loading, output } = progress;
  return (
    <div className="space-y-1.5 pb-1">
      {output && (
        <PlainOutput text={output.slice(-4000).trimEnd().split('\n').slice(-LIVE_LINES).join('\n')} />
      )}
      {loading && (
        <label className="flex items-center gap-3 text-xs text-muted">
          {t(`sandbox.${loading.share === undefined ? 'preparing' : 'loading'}.${loading.what}`)}
          <progress value={loading.share} className="h-3 w-40 accent-accent" />
        </label>
      )}
    </div>
  );
}

export function CommandOutput({ call }: { call: Call }): ReactElement {
  return (
    <>
      {(call.state.status === 'pending' || call.state.status === 'running') && (
        <div className="pl-6">
          <CommandProgress callId={call.id} />
        </div>
      )}
      <CommandPictures call={call} />
    </>
  );
}

/** For a command whose changes wait for approval: what made them. */
export function CommandProposal({ call }: { call: Call }): ReactElement | null {
  if (!commandCardOf(call)) return null;
  return (
    <>
      <Fold summary={t('sandbox.source')}>
        <CommandDetail call={call} />
      </Fold>
      <CommandPictures call={call} />
    </>
  );
}
