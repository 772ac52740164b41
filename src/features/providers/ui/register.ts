import type { PageFeature } from '@/kit/slots';

export const providers: PageFeature = {
  slots: {},

  lists: {},
};
