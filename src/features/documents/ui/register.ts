import type { PageFeature } from '@/kit/slots';

export const documents: PageFeature = {
  slots: {},

  lists: {},
};
