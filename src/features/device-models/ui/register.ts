import { deferred, type PageFeature } from '@/kit/slots';

export const deviceModels: PageFeature = {
  slots: { 'chat.deviceWork': deferred(async () => (await import('./work-notice')).DeviceWorkNotice) },
  later: () => import('./later'),
};
