import { FolderInput, FolderOpen, Sparkles } from 'lucide-react';
import type { ReactElement } from 'react';
import { Button } from '@/kit/button';
import { canPickFolders, chooseFolder, createSample } from '@/kit/folders/access';
import { setWorkingFolder } from '@/kit/folders/working-folder';
import { t } from '@/kit/i18n';

export function FolderButtons({ chatId, primary }: { chatId: string; primary: boolean }): ReactElement {
  return (
    <>
      <Button
        variant={primary ? 'primary' : 'plain'}
        icon={canPickFolders ? FolderOpen : FolderInput}
        onClick={() => setWorkingFolder(chatId, chooseFolder(true))}
      >
        {t(canPickFolders ? 'folders.open' : 'folders.import')}
      </Button>
      <Button icon={Sparkles} onClick={() => setWorkingFolder(chatId, createSample())}>
        {t('folders.sample')}
      </Button>
    </>
  );
}
