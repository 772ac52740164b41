import type { PageFeature } from '@/kit/slots';

export const knowledge: PageFeature = {
  slots: {},

  lists: {},
};
