import { Folder } from 'lucide-react';
import { deferred, type Additions } from '@/kit/slots';
import { Loading } from '@/kit/states';
import { FolderRequest } from './folder-request';

export const later: Additions = {
  slots: { 'call.needsFolder': FolderRequest },
  lists: {
    recordKinds: [
      {
        label: 'kind.folder',
        nameOf: async (db, id) => (await db.folders.get(id))?.name,
        finder: {
          icon: Folder,
          fills: (_operation, field) => field === 'folder_id',
          list: async (db) => (await db.folders.toArray()).map(({ id, name }) => ({ id, title: name })),
        },
      },
    ],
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
