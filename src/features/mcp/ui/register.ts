import type { PageFeature } from '@/kit/slots';

export const mcp: PageFeature = {
  slots: {},

  lists: {},
};
