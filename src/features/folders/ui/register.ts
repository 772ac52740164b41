import type { PageFeature } from '@/kit/slots';
import { FolderMenu } from './folder-menu';

export const folders: PageFeature = {
  slots: { 'chat.composerMenus': FolderMenu },
  later: () => import('./later'),
};
