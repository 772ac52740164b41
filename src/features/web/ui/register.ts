import type { PageFeature } from '@/kit/slots';

export const web: PageFeature = {
  slots: {},

  lists: {},
};
