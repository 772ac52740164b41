import { useLiveQuery } from 'dexie-react-hooks';
import { Folder, FolderOpen, MessageSquare } from 'lucide-react';
import type { ReactElement } from 'react';
import { SAMPLE_NAME } from '@/core/workspace/records';
import { Button } from '@/kit/button';
import { db, useSettings } from '@/kit/db';
import { canPickFolders } from '@/kit/folders/access';
import { switchToFolder, useWorkingMount } from '@/kit/folders/working-folder';
import { t } from '@/kit/i18n';
import { EmptyState, Loading } from '@/kit/states';
import { FirstPrompts } from './first-prompts';
import { FirstRun } from './first-run';
import { FolderButtons } from './folder-buttons';

const RECENT_FOLDERS = 4;

/** An empty chat asks for whatever is missing, a model and a folder, and then suggests what to ask. */
export function Welcome({ chatId }: { chatId: string }): ReactElement {
  const settings = useSettings();
  const mount = useWorkingMount(chatId);
  const known = useLiveQuery(async () =>
    (await db.folders.toCollection().sortBy('updatedAt')).slice(-RECENT_FOLDERS),
  );
  const hasChatted = useLiveQuery(async () => (await db.entries.limit(1).primaryKeys()).length > 0);
  if (!settings || !known || mount === undefined || hasChatted === undefined) return <Loading />;
  const model = settings.defaultModel?.model;
  if (!model || (!mount && known.length === 0 && !hasChatted))
    return <FirstRun chatId={chatId} model={model} hasFolder={Boolean(mount)} />;
  if (mount) {
    const { handle, name } = mount.folder;
    return (
      <div className="flex min-h-0 flex-1 overflow-y-auto">
        <EmptyState
          icon={MessageSquare}
          title={t('welcome.ready')}
          text={t(handle ? 'welcome.readyHint' : 'welcome.readyInBrowser')}
        >
          <FirstPrompts chatId={chatId} sample={!handle && name.startsWith(SAMPLE_NAME)} />
        </EmptyState>
      </div>
    );
  }
  return (
    <EmptyState
      icon={FolderOpen}
      title={t('welcome.needsFolder')}
      text={t(canPickFolders ? 'welcome.needsFolderHint' : 'folders.noPicker')}
    >
      <FolderButtons chatId={chatId} primary />
      <div className="flex w-full flex-wrap justify-center gap-1">
        {known.toReversed().map(({ id, name }) => (
          <Button key={id} variant="ghost" icon={Folder} onClick={() => switchToFolder(chatId, id)}>
            {name}
          </Button>
        ))}
      </div>
    </EmptyState>
  );
}
