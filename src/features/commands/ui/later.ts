import { FileCode, Server, SquareTerminal } from 'lucide-react';
import { t } from '@/kit/i18n';
import { deferred, type Additions } from '@/kit/slots';
import { Loading } from '@/kit/states';
import { CommandDetail, CommandOutput, CommandProgress, CommandProposal } from './command-card';
import { serversOf } from './servers-of';

export const later: Additions = {
  slots: {
    'call.detail': CommandDetail,
    'call.below': CommandOutput,
    'call.proposal': CommandProposal,
    'commands.progress': CommandProgress,
    'commands.servers': deferred(async () => (await import('./servers')).Servers),
  },
  actions: { 'commands.serversOf': serversOf },
  lists: {
    settingsPages: [
      {
        rank: 80,
        name: 'sandbox',
        label: 'settings.sandbox',
        icon: SquareTerminal,
        view: deferred(async () => (await import('./sandbox-page')).SandboxPage, Loading),
      },
    ],
    toolLooks: [
      { name: 'run_command', icon: SquareTerminal, about: ['command'] },
      { name: 'start_server', icon: Server, about: ['command'], alone: true },
      { name: 'run_python', icon: FileCode, about: ['code'] },
    ],
    cardFigures: [
      {
        describe: (card) =>
          card.kind === 'command' && card.exitCode !== 0
            ? t('card.exitCode', { code: card.exitCode })
            : undefined,
      },
    ],
  },
};
