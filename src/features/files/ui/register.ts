import type { PageFeature } from '@/kit/slots';

export const files: PageFeature = {
  slots: {},

  lists: {},
};
