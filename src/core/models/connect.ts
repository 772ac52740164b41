import { DeskhandError } from '@/base/errors';
import { readSettings } from '@/core/operations/settings';
import { stringsIn } from '@/core/secrets/cover-value';
import { KnownSecrets } from '@/core/secrets/known-secrets';
import { readSecret, type Keyring } from '@/core/secrets/vault';
import type { Db } from '@/store/db';
import type { DeviceRunner } from './device/runner';
import type { CallModel, Endpoint } from './model';
import { DEVICE_PROVIDER } from './records';
import type { RequestLog } from './request-log';
import type { Sending } from './stream';

export function noModel(): DeskhandError {
  return new DeskhandError('no_model', 'This chat has no model. Pick one, or add a provider.');
}

export async function endpointOf(db: Db, keyring: Keyring, providerId: string): Promise<Endpoint> {
  const provider = await db.providers.get(providerId);
  if (!provider) throw noModel();
  if (provider.unconfirmed) {
    throw new DeskhandError(
      'provider_unconfirmed',
      `The provider at ${provider.baseUrl} came from a backup. To use it, edit and save it in Settings.`,
      { url: provider.baseUrl },
    );
  }
  return { provider, apiKey: await readSecret(db, keyring, providerId) };
}

/** Calls models through the stored providers. The code for that loads on first use. */
export function connectModels(db: Db, keyring: Keyring): CallModel {
  let record: RequestLog | undefined;
  let device: Promise<DeviceRunner> | undefined;
  return async (request, { log, endpoint: trial, ...options }) => {
    const endpoint = trial ?? (await endpointOf(db, keyring, request.model.providerId));
    const { createRequestLog } = await import('./request-log');
    record ??= createRequestLog(db);
    const secrets = await KnownSecrets.open({ db, keyring });
    await secrets.learn(stringsIn(request), 'tool');
    const sending: Sending = {
      ...options,
      stallSeconds: (await readSettings(db)).stallSeconds,
      hideKeys: secrets.hide,
      onSend: async (url, body) => log && record?.({ ...log, ...request.model, url }, body),
    };
    if (endpoint.provider.id !== DEVICE_PROVIDER)
      return (await import('./stream')).streamReply(endpoint, request, sending);
    device ??= import('./device/runner').then(({ createDeviceRunner }) => createDeviceRunner(db));
    return (await device)(endpoint.provider, request, { ...sending, chatId: log?.chatId });
  };
}
