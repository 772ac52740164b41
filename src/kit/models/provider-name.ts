import { DEVICE_PROVIDER, type Provider } from '@/core/models/records';
import { t } from '@/kit/i18n';

export function providerName(provider: Pick<Provider, 'id' | 'name'> | undefined): string {
  return provider?.id === DEVICE_PROVIDER ? t('device.name') : (provider?.name ?? '');
}
