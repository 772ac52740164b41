import { FilePen, FilePlus, FileSymlink, FileText, FileX, FolderTree, Info, Search } from 'lucide-react';
import type { Card } from '@/core/chat/records';
import { t } from '@/kit/i18n';
import type { Additions } from '@/kit/slots';

function describe(card: Card): string | undefined {
  if (card.kind === 'listing') return t('card.entries', { count: card.count });
  if (card.kind === 'matches') return t('card.matches', { count: card.count });
  if (card.kind !== 'read') return undefined;
  return card.to - card.from + 1 < card.total
    ? t('card.lines', card)
    : t('card.wholeFile', { count: card.total });
}

export const later: Additions = {
  lists: {
    toolLooks: [
      { name: 'read_file', icon: FileText, about: ['path'] },
      {
        name: 'list_directory',
        icon: FolderTree,
        about: ['path', 'glob'],
        topic: (values) => (/^\.?$/.test(values.join(' ')) ? t('tool.workingFolder') : values.join(' ')),
      },
      { name: 'search_files', icon: Search, about: ['pattern'] },
      { name: 'write_file', icon: FilePlus, about: ['path'] },
      { name: 'patch_file', icon: FilePen, about: ['path'] },
      {
        name: 'rename_file',
        icon: FileSymlink,
        about: ['path', 'new_path'],
        topic: (paths) => paths.join(' → '),
      },
      { name: 'delete_file', icon: FileX, about: ['path'] },
      { name: 'file_info', icon: Info, about: ['path'] },
    ],
    cardFigures: [{ describe }],
  },
};
