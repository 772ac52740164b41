import type { PageFeature } from '@/kit/slots';

export const chats: PageFeature = {
  slots: {},

  lists: {},
};
