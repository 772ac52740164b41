import { EncodingQuestion } from '@/kit/encodings';
import { deferred, type PageFeature } from '@/kit/slots';
import { Loading } from '@/kit/states';
import { showPreview, usePreview } from './preview';

export const documents: PageFeature = {
  slots: { 'shell.dialogs': EncodingQuestion },
  lists: {
    'chat.panelTabs': [
      {
        rank: 40,
        name: 'preview',
        label: 'panel.preview',
        isOffered: (chatId) => usePreview.getState().target?.chatId === chatId,
        view: deferred(async () => (await import('./preview-tab')).PreviewTab, Loading),
      },
    ],
  },
  actions: { 'documents.preview': showPreview },
  later: () => import('./later'),
};
