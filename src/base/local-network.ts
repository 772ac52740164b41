import { DeskhandError } from './errors';

const LOOPBACK = /^(localhost|.+\.localhost|127(\.\d+){3}|\[::1\])$/;
const LOCAL =
  /^((10|192\.168|172\.(1[6-9]|2\d|3[01])|169\.254|100\.(6[4-9]|[7-9]\d|1[01]\d|12[0-7]))(\.\d+){2,3}|\[f[cde].*|.+\.(local|lan|internal|home\.arpa)|[^.]+)$/;

/** To a page, a call that the browser has blocked looks like one to a server that is down. Only the permission tells. */
export async function localNetworkDenial(url: string): Promise<DeskhandError | null> {
  const { hostname } = new URL(url);
  const own = LOOPBACK.test(hostname) ? 'loopback-network' : LOCAL.test(hostname) && 'local-network';
  // Earlier versions of Chrome have one permission for both, and other browsers have none.
  for (const name of own ? [own, 'local-network-access'] : []) {
    const status = await globalThis.navigator?.permissions
      ?.query({ name: name as PermissionName })
      .catch(() => null);
    if (!status) continue;
    if (status.state !== 'denied') return null;
    const message = `The browser does not let this site reach ${url}. Allow local network access in the site's settings.`;
    return new DeskhandError('local_network_denied', message, { url });
  }
  return null;
}
