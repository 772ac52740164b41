import type { PageFeature } from '@/kit/slots';

export const skills: PageFeature = {
  slots: {},

  lists: {},
};
