import { AppWindow } from 'lucide-react';
import { t } from '@/kit/i18n';
import { deferred, type Additions } from '@/kit/slots';
import { Loading } from '@/kit/states';
import { PageResult } from './page-result';

export const later: Additions = {
  slots: {
    'call.below': PageResult,
    'previews.file': deferred(async () => (await import('./file-preview')).FilePreview, Loading),
  },
  lists: {
    toolLooks: [{ name: 'inspect_page', icon: AppWindow, about: ['url', 'path'], alone: true }],
    cardFigures: [
      {
        describe: (card) =>
          card.kind === 'page'
            ? t(card.errors > 0 ? 'preview.errors' : 'preview.noErrors', { count: card.errors })
            : undefined,
      },
    ],
  },
};
