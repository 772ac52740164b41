import { Sparkles } from 'lucide-react';
import { deferred, type Additions } from '@/kit/slots';
import { Loading } from '@/kit/states';

export const later: Additions = {
  lists: {
    'search.kinds': [{ rank: 60, kind: 'skill', label: 'settings.skills', icon: Sparkles }],
    settingsPages: [
      {
        rank: 60,
        name: 'skills',
        label: 'settings.skills',
        icon: Sparkles,
        view: deferred(async () => (await import('./skills-page')).SkillsPage, Loading),
      },
    ],
    toolLooks: [{ name: 'load_skill', icon: Sparkles, about: ['name'] }],
  },
};
