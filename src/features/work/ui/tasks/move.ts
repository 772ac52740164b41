import { hasCode, toFailure } from '@/base/errors';
import type { InputOf } from '@/core/operations/names';
import type { Task } from '@/features/work/contract';
import { invoke } from '@/kit/engine';
import { describeFailure, t } from '@/kit/i18n';
import { showToast } from '@/kit/toasts';

/** Moves a task. Where its changes or its dependencies are in the way, it offers the page that shows them, and gives nothing. */
export async function advance(input: InputOf<'advance_task'>): Promise<Task | undefined> {
  try {
    return await invoke('advance_task', input);
  } catch (error) {
    const page = `#/tasks/${input.id}`;
    if (!hasCode(error, 'draft_open', 'task_waits') || location.hash === page) throw error;
    const action = { label: t('tasks.open'), run: () => location.assign(page) };
    showToast({ tone: 'bad', text: describeFailure(toFailure(error)), action });
    return undefined;
  }
}
