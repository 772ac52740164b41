import { useLiveQuery } from 'dexie-react-hooks';
import { useEffect, useEffectEvent, useRef, useState, type ReactElement } from 'react';
import { toFailure, type Failure } from '@/base/errors';
import type { InputOf } from '@/core/operations/names';
import { tokensIdOf, type McpServer } from '@/features/mcp/contract';
import { Button } from '@/kit/button';
import { db } from '@/kit/db';
import { invoke } from '@/kit/engine';
import { describeFailure, t } from '@/kit/i18n';
import { Notice } from '@/kit/notice';
import { Slot } from '@/kit/slots';
import { useTask } from '@/kit/use-task';
import { keepSignIn, pendingSignIn, redirectUrl } from './sign-in';

/** Leaves for the server's consent page. `onStored` runs just before that. */
export async function startSignIn(
  server: Omit<InputOf<'begin_mcp_sign_in'>, 'redirect_url'>,
  onStored?: () => void,
): Promise<void> {
  const { id, state, url } = await invoke('begin_mcp_sign_in', { ...server, redirect_url: redirectUrl() });
  keepSignIn({ id, state });
  onStored?.();
  location.assign(url);
}

export function SignInButtons({ server }: { server: McpServer }): ReactElement | null {
  const { id, name, url } = server;
  const [busy, start] = useTask();
  const count = useLiveQuery(() => db.secrets.where({ id: tokensIdOf({ id, url }) }).count(), [id, url]);
  if (count === undefined) return null;
  return (
    <div className="flex flex-wrap items-center gap-2 pt-1">
      <span className={count > 0 ? 'text-good' : 'text-warn'}>
        {t(count > 0 ? 'mcp.signedIn' : 'mcp.signedOut')}
      </span>
      <Button
        variant={count > 0 ? 'ghost' : 'primary'}
        disabled={busy}
        onClick={() => start(() => startSignIn({ id, name, url }))}
      >
        {t(count > 0 ? 'mcp.signInAgain' : 'mcp.signIn')}
      </Button>
      {count > 0 && (
        <Button
          variant="ghost"
          disabled={busy}
          onClick={() => start(() => invoke('sign_out_mcp_server', { id }))}
        >
          {t('mcp.signOut')}
        </Button>
      )}
    </div>
  );
}

/** Finishes the sign-in that the user has just come back from, if there is one. */
export function FinishSignIn(): ReactElement | null {
  const [state, setState] = useState<Failure | 'working'>();
  const started = useRef(false);

  async function finish(): Promise<void> {
    const pending = pendingSignIn();
    if (!pending?.query) return;
    keepSignIn(null);
    setState('working');
    try {
      await invoke('finish_mcp_sign_in', { id: pending.id, query_secret: pending.query });
      setState(undefined);
    } catch (error) {
      // The code has not been spent then.
      if (toFailure(error).code === 'keys_locked') keepSignIn(pending);
      setState(toFailure(error));
    }
  }
  const onArrival = useEffectEvent(finish);
  useEffect(() => {
    if (!started.current) void onArrival();
    started.current = true;
  }, []);

  if (!state) return null;
  if (state === 'working') return <Notice tone="accent" text={t('mcp.connecting')} />;
  if (state.code === 'keys_locked') return <Slot of="chat.keysLocked" onUnlocked={finish} />;
  return <Notice tone="bad" text={describeFailure(state)} />;
}
