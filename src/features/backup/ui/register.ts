import type { PageFeature } from '@/kit/slots';

export const backup: PageFeature = {
  slots: {},

  lists: {},
};
