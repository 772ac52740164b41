import type { ErrorCode } from '@/base/error-codes';
import type { Failure } from '@/base/errors';
import { describeFailure, formatTime, isStringKey, t } from '@/kit/i18n';

const UNREACHED: ErrorCode[] = ['model_unreachable', 'model_blocked'];

/** With the setting to change, where a provider is known to keep web pages out. */
export function describeModelFailure(failure: Failure): string {
  const hint = `preset.hint.${failure.details?.preset}`;
  const text = describeFailure(failure);
  const until = failure.details?.until;
  if (until) return `${text}\n${t('model.waitUntil', { time: formatTime(Number(until)) })}`;
  return UNREACHED.includes(failure.code) && isStringKey(hint)
    ? `${text}\n${t(hint, { origin: location.origin })}`
    : text;
}
