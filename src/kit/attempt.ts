import { toFailure } from '@/base/errors';
import type { InputOf, OperationName } from '@/core/operations/names';
import { invoke } from './engine';
import { reconnect } from './folders/access';
import { askWhichFolder } from './folders/which-folder';
import { describeFailure, t } from './i18n';
import { showToast, type Toast } from './toasts';

/** Does what a click asks for, and tells the user if it fails. It never rejects. */
export async function attempt(work: () => Promise<unknown>): Promise<void> {
  try {
    await work();
  } catch (error) {
    const again = (): void =>
      void attempt(() => reconnect(String(toFailure(error).details?.folder)).then(work));
    const sayWhich = {
      label: t('folders.sayWhich'),
      run: () => askWhichFolder({ failure: toFailure(error), onAnswer: () => void attempt(work) }),
    };
    if (toFailure(error).code === 'folder_unknown') return sayWhich.run();
    const remedies: Record<string, Toast['action']> = {
      lapsed_grant: { label: t('folders.reconnect'), run: again },
      folder_missing: sayWhich,
      no_model: { label: t('nav.settings'), run: () => location.assign('#/settings/providers') },
    };
    const action = remedies[toFailure(error).code];
    showToast({ tone: 'bad', text: describeFailure(toFailure(error)), action });
  }
}

/** `attempt` for a single operation whose effect shows through a live query. */
export function act<Name extends OperationName>(name: Name, input: InputOf<Name>): void {
  void attempt(() => invoke(name, input));
}
