import type { PageFeature } from '@/kit/slots';

export const tools: PageFeature = {
  slots: {},

  lists: {},
};
