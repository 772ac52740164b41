import type { PageFeature } from '@/kit/slots';

export const interchange: PageFeature = {
  slots: {},

  lists: {},
};
