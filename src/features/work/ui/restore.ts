import type { TrashKind } from '@/features/work/contract';
import { attempt } from '@/kit/attempt';
import { invoke } from '@/kit/engine';
import { t } from '@/kit/i18n';
import { showToast } from '@/kit/toasts';

export async function restore(kind: TrashKind, id: string): Promise<void> {
  if (kind === 'chat') await invoke('restore_chat', { chat_id: id });
  else if (kind !== 'project') await invoke(`restore_${kind}`, { id });
  else if ((await invoke('restore_project', { id })).lostFolder) showToast({ text: t('trash.lostFolder') });
}

export function offerRestore(kind: TrashKind, id: string, title: string): void {
  const action = { label: t('chats.restore'), run: () => void attempt(() => restore(kind, id)) };
  showToast({ text: t('trash.moved', { title }), action });
}
