import { unzipSync } from 'fflate';
import type { Bytes } from '@/base/entries';
import { decodeText } from '@/base/text';

/** A file of a wheel's `.dist-info`. Empty if it has none of that name. */
export async function infoIn(wheel: Blob, file: string): Promise<string> {
  const filter = ({ name }: { name: string }): boolean =>
    name.replace(/^[^/]+\.dist-info\//, '/') === `/${file}`;
  const [bytes] = Object.values(unzipSync(new Uint8Array(await wheel.arrayBuffer()), { filter }));
  return bytes ? decodeText(bytes as Bytes) : '';
}

/** Its top-level modules. */
export function importsOf(wheel: Bytes): string[] {
  const imports = new Set<string>();
  unzipSync(wheel, {
    filter({ name }) {
      const module = /^(?:[^/]+\.data\/(?:pure|plat)lib\/)?(\w+)(?:\/|\.py$|\.[^/]*so$)/.exec(name)?.[1];
      if (module) imports.add(module);
      return false;
    },
  });
  return [...imports];
}
