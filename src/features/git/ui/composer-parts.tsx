import { GitCommitHorizontal } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { IconButton } from '@/kit/button';
import { useWorkingMount } from '@/kit/folders/working-folder';
import { t } from '@/kit/i18n';
import { deferred } from '@/kit/slots';

const BranchLabel = deferred(async () => (await import('./branch-label')).BranchLabel);
const CommitPicker = deferred(async () => (await import('./commit-picker')).CommitPicker);

export function AttachCommits({
  chatId,
  onPick,
}: {
  chatId: string;
  onPick: (mentions: string) => void;
}): ReactElement | null {
  const [open, setOpen] = useState(false);
  // A copy in browser storage has no `.git`.
  if (!useWorkingMount(chatId)?.folder.handle) return null;
  return (
    <>
      <IconButton icon={GitCommitHorizontal} label={t('git.attach')} onClick={() => setOpen(true)} />
      {open && <CommitPicker chatId={chatId} onPick={onPick} onClose={() => setOpen(false)} />}
    </>
  );
}

export function Branch({ chatId }: { chatId: string }): ReactElement | null {
  return useWorkingMount(chatId)?.folder.handle ? <BranchLabel chatId={chatId} /> : null;
}
