import type { PageFeature } from '@/kit/slots';

export const folders: PageFeature = {
  slots: {},

  lists: {},
};
