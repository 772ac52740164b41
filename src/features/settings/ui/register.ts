import type { PageFeature } from '@/kit/slots';

export const settings: PageFeature = {
  slots: {},

  lists: {},
};
