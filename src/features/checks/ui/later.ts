import { ListChecks } from 'lucide-react';
import { deferred, type Additions } from '@/kit/slots';
import { CallOutcome } from './outcome';

export const later: Additions = {
  slots: {
    'call.below': CallOutcome,
    'call.proposal': CallOutcome,
    'changes.aboutDraft': deferred(async () => (await import('./draft-checks')).DraftChecks),
    'work.review': deferred(async () => (await import('./draft-checks')).TaskChecks),
  },
  lists: {
    'work.projectSections': [
      { name: 'checks', view: deferred(async () => (await import('./project-checks')).ProjectChecks) },
    ],
    toolLooks: [{ name: 'run_checks', icon: ListChecks, about: [] }],
  },
};
