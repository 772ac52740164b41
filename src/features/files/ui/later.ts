import { deferred, type Additions } from '@/kit/slots';
import { FileLink, FolderPicture } from './markdown-files';

export const later: Additions = {
  slots: {
    'files.dialog': deferred(async () => (await import('./file-dialog')).FileDialog),
    'markdown.file': FileLink,
    'markdown.picture': FolderPicture,
  },
  lists: {
    shortcuts: [
      {
        rank: 40,
        title: 'shortcuts.files',
        keys: () => [
          ['shortcuts.files.entry', '↑ ↓'],
          ['shortcuts.files.fold', '← →'],
          ['shortcuts.files.save', 'Mod+S'],
          ['shortcuts.files.find', 'Mod+F'],
          ['shortcuts.files.undo', 'Mod+Z'],
          ['shortcuts.files.redo', 'Mod+Shift+Z'],
        ],
      },
    ],
  },
};
