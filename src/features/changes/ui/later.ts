import { deferred, type Additions } from '@/kit/slots';
import { Loading } from '@/kit/states';
import { readAgenda } from './agenda';
import { TurnChanges } from './turn-changes';

export const later: Additions = {
  slots: {
    'changes.draft': deferred(async () => (await import('./draft-box')).DraftBox, Loading),
    'changes.history': deferred(async () => (await import('./history-tab')).HistoryTab, Loading),
    'changes.turn': TurnChanges,
  },
  lists: {
    agenda: [{ rank: 20, read: readAgenda }],
    shortcuts: [
      {
        rank: 30,
        title: 'shortcuts.diff',
        keys: () => [
          ['shortcuts.diff.line', '↑ ↓'],
          ['shortcuts.diff.comment', 'Enter'],
        ],
      },
    ],
  },
};
