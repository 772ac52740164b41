import type { PageFeature } from '@/kit/slots';

export const changes: PageFeature = {
  slots: {},

  lists: {},
};
