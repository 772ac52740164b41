import { Brain } from 'lucide-react';
import { deferred, type Additions } from '@/kit/slots';
import { Loading } from '@/kit/states';
import { readAgenda } from './agenda';

export const later: Additions = {
  lists: {
    'search.kinds': [{ rank: 50, kind: 'memory', label: 'settings.memory', icon: Brain }],
    settingsPages: [
      {
        rank: 50,
        name: 'memory',
        label: 'settings.memory',
        icon: Brain,
        view: deferred(async () => (await import('./memory-page')).MemoryPage, Loading),
      },
    ],
    toolLooks: [
      { name: 'read_memory', icon: Brain, about: ['title'] },
      { name: 'propose_memory', icon: Brain, about: ['title', 'text'] },
    ],
    agenda: [{ rank: 60, read: readAgenda }],
  },
};
