import type { PageFeature } from '@/kit/slots';

export const delegation: PageFeature = {
  slots: {},

  lists: {},
};
