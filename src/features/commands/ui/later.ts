import { FileCode, SquareTerminal } from 'lucide-react';
import { t } from '@/kit/i18n';
import { deferred, type Additions } from '@/kit/slots';
import { Loading } from '@/kit/states';
import { CommandDetail, CommandOutput, CommandProgress, CommandProposal } from './command-card';

export const later: Additions = {
  slots: {
    'call.detail': CommandDetail,
    'call.below': CommandOutput,
    'call.proposal': CommandProposal,
    'commands.progress': CommandProgress,
  },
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
