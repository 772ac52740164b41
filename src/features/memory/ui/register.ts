import type { PageFeature } from '@/kit/slots';

export const memory: PageFeature = {
  slots: {},

  lists: {},
};
