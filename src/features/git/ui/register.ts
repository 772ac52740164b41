import type { PageFeature } from '@/kit/slots';

export const git: PageFeature = {
  slots: {},

  lists: {},
};
