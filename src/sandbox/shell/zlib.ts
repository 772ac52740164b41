/** Stands in for `node:zlib`, of which the shell's gzip needs this much. See vite.config.ts. */
import { Buffer } from 'buffer';
import * as fflate from 'fflate';

export const constants = { Z_BEST_SPEED: 1, Z_DEFAULT_COMPRESSION: 6, Z_BEST_COMPRESSION: 9 };

export function gzipSync(data: Uint8Array, options?: Pick<fflate.GzipOptions, 'level'>): Buffer {
  return Buffer.from(fflate.gzipSync(data, { level: options?.level ?? 6 }));
}

export function gunzipSync(data: Uint8Array): Buffer {
  return Buffer.from(fflate.gunzipSync(data));
}
