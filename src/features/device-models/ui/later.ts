import { deferred, type Additions } from '@/kit/slots';
import { Loading } from '@/kit/states';

export const later: Additions = {
  slots: {
    'providers.device': deferred(async () => (await import('./device-models')).DeviceModels, Loading),
  },
};
