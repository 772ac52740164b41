import { deferred, type PageFeature } from '@/kit/slots';
import { Loading } from '@/kit/states';
import { UndoDialog, undoTurn } from './undo';

export const changes: PageFeature = {
  slots: { 'shell.dialogs': UndoDialog },
  lists: {
    'chat.panelTabs': [
      {
        rank: 10,
        name: 'changes',
        label: 'panel.changes',
        view: deferred(async () => (await import('./changes-tab')).ChangesTab, Loading),
      },
      {
        rank: 30,
        name: 'history',
        label: 'panel.history',
        view: deferred(async () => (await import('./history-tab')).HistoryTab, Loading),
      },
    ],
    'chat.commands': [
      {
        rank: 70,
        name: 'undo',
        description: 'command.undo',
        run: (_, { chatId }) => undoTurn({ chat_id: chatId }),
      },
    ],
  },
  actions: { 'changes.undo': undoTurn },
  later: () => import('./later'),
};
