import type { PageFeature } from '@/kit/slots';

export const search: PageFeature = {
  slots: {},

  lists: {},
};
