import type { PageFeature } from '@/kit/slots';
import { SKILL_COMMANDS } from './slash';

export const skills: PageFeature = {
  lists: {
    'chat.commandSources': [SKILL_COMMANDS],
  },
  later: () => import('./later'),
};
