import type { PageFeature } from '@/kit/slots';

export const commands: PageFeature = {
  slots: {},

  lists: {},
};
