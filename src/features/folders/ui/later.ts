import { Folder } from 'lucide-react';
import { deferred, type Additions } from '@/kit/slots';
import { Loading } from '@/kit/states';
import { FolderRequest } from './folder-request';

export const later: Additions = {
  slots: { 'call.needsFolder': FolderRequest },
  lists: {
    settingsPages: [
      {
        rank: 40,
        name: 'folders',
        label: 'settings.folders',
        icon: Folder,
        view: deferred(async () => (await import('./folders-page')).FoldersPage, Loading),
      },
    ],
  },
};
