import { hasRemedy } from '@/base/error-codes';
import { toFailure, type Failure } from '@/base/errors';
import type { InputOf, OperationName } from '@/core/operations/names';
import { invoke } from './engine';
import { reconnect } from './folders/access';
import { askWhichFolder } from './folders/which-folder';
import { describeFailure, t } from './i18n';
import { actionOf } from './slots';
import { showToast, type Toast } from './toasts';

const goTo = (page: string): Toast['action'] => ({
  label: t('nav.settings'),
  run: () => location.assign(`#/settings/${page}`),
});

/** The step that mends a failure. One that can be taken in place is followed by `again`. */
export function remedyFor(failure: Failure, again: () => unknown): Toast['action'] {
  const { code, details } = failure;
  if (code === 'lapsed_grant') {
    const run = (): void => void attempt(() => reconnect(String(details?.folder)).then(again));
    return { label: t('folders.reconnect'), run };
  }
  if (code === 'folder_missing' || code === 'folder_unknown')
    return { label: t('folders.sayWhich'), run: () => askWhichFolder({ failure, onAnswer: again }) };
  if (code === 'keys_locked') return { label: t('keys.unlock'), run: () => actionOf('keys.unlock')(again) };
  if (code === 'engine_down') return { label: t('common.reload'), run: () => location.reload() };
  if (code === 'storage_full') return goTo('data');
  if (code === 'read_only_folder' || code === 'outside_folders') return goTo('folders');
  if (code === 'chat_cap' || code === 'day_cap') return goTo('models');
  return code === 'price_unknown' || hasRemedy(code, 'settings') ? goTo('providers') : undefined;
}

/** Does what a click asks for, and tells the user if it fails. It never rejects. */
export async function attempt(
  work: () => Promise<unknown>,
  show: (toast: Toast) => unknown = showToast,
): Promise<void> {
  try {
    await work();
  } catch (error) {
    const failure = toFailure(error);
    const action = remedyFor(failure, () => attempt(work, show));
    if (failure.code === 'folder_unknown') action?.run();
    else show({ tone: 'bad', text: describeFailure(failure), action });
  }
}

/** `attempt` for a single operation whose effect shows through a live query. */
export function act<Name extends OperationName>(name: Name, input: InputOf<Name>): void {
  void attempt(() => invoke(name, input));
}
