import type { PageFeature } from '@/kit/slots';

export const workflows: PageFeature = {
  slots: {},

  lists: {},
};
