import type { PageFeature } from '@/kit/slots';

export const audit: PageFeature = {
  slots: {},

  lists: {},
};
