import type { PageFeature } from '@/kit/slots';

export const trash: PageFeature = {
  slots: {},

  lists: {},
};
