import { toBase64url } from '@exodus/bytes/base64.js';
import { useEffect, useEffectEvent, useRef, useState, type ReactElement } from 'react';
import { Link, useNavigate } from 'react-router';
import { DeskhandError, toFailure, type Failure } from '@/base/errors';
import { buttonClass } from '@/kit/button';
import { invoke } from '@/kit/engine';
import { describeFailure, t } from '@/kit/i18n';
import { Notice } from '@/kit/notice';
import { Loading } from '@/kit/states';
import { keepSignIn, pendingSignIn } from './sign-in';
import { UnlockNotice } from './unlock';

/** Leaves for OpenRouter's consent page (PKCE), which is on the host of `baseUrl`. */
export async function startSignIn(baseUrl: string, providerId?: string): Promise<void> {
  if (!/^https?:\/\//.test(baseUrl) || !URL.canParse(baseUrl))
    throw new DeskhandError('bad_url', 'The base URL is not valid.');
  const verifier = toBase64url(crypto.getRandomValues(new Uint8Array(32)));
  const digest = await crypto.subtle.digest('SHA-256', new TextEncoder().encode(verifier));
  keepSignIn({ providerId, baseUrl, verifier });
  const url = new URL('/auth', baseUrl);
  url.search = new URLSearchParams({
    callback_url: location.origin + location.pathname,
    code_challenge: toBase64url(new Uint8Array(digest)),
    code_challenge_method: 'S256',
  }).toString();
  location.assign(url);
}

/** Where the user comes back to. */
export function FinishSignIn(): ReactElement {
  const navigate = useNavigate();
  const [failure, setFailure] = useState<Failure>();
  const started = useRef(false);

  async function finish(): Promise<void> {
    const pending = pendingSignIn();
    keepSignIn(null);
    setFailure(undefined);
    try {
      if (!pending?.code) throw new DeskhandError('no_sign_in', 'No sign-in is under way.');
      const { providerId, baseUrl, code, verifier } = pending;
      const id = await invoke('finish_sign_in', {
        id: providerId,
        preset: 'openrouter',
        base_url: baseUrl,
        code_secret: code,
        verifier_secret: verifier,
      });
      await navigate(`/settings/providers/${id}`, { replace: true });
    } catch (error) {
      // The code has not been spent then.
      if (toFailure(error).code === 'keys_locked') keepSignIn(pending);
      setFailure(toFailure(error));
    }
  }
  const onArrival = useEffectEvent(finish);
  useEffect(() => {
    if (!started.current) void onArrival();
    started.current = true;
  }, []);

  if (!failure) return <Loading />;
  if (failure.code === 'keys_locked') return <UnlockNotice onUnlocked={finish} />;
  return (
    <Notice tone="bad" text={describeFailure(failure)}>
      <Link to="/settings/providers/new-openrouter" className={buttonClass()}>
        {t('common.tryAgain')}
      </Link>
    </Notice>
  );
}
