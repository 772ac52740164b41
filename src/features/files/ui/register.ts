import { FolderOpen } from 'lucide-react';
import { deferred, type PageFeature } from '@/kit/slots';
import { Loading } from '@/kit/states';
import { DraftEditing, useDraftEditing } from './draft-editing';

export const files: PageFeature = {
  slots: { 'shell.dialogs': DraftEditing },
  lists: {
    screens: [
      {
        rank: 70,
        route: '/files',
        home: '/files',
        label: 'nav.files',
        icon: FolderOpen,
        onPhoneBar: true,
        view: deferred(async () => (await import('./files-screen')).FilesScreen, Loading),
      },
    ],
    'chat.panelTabs': [
      {
        rank: 50,
        name: 'files',
        label: 'panel.files',
        view: deferred(async () => (await import('./files-tab')).FilesTab, Loading),
      },
    ],
  },
  actions: { 'files.editDraft': (file) => useDraftEditing.setState({ file }) },
  later: () => import('./later'),
};
