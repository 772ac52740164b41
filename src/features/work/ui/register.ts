import type { PageFeature } from '@/kit/slots';

export const work: PageFeature = {
  slots: {},

  lists: {},
};
