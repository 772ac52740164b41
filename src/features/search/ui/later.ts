import { Search } from 'lucide-react';
import type { Additions } from '@/kit/slots';

export const later: Additions = {
  lists: {
    toolLooks: [{ name: 'search_history', icon: Search, about: ['query'] }],
  },
};
