import type { PageFeature } from '@/kit/slots';

export const deviceModels: PageFeature = {
  slots: {},

  lists: {},
};
