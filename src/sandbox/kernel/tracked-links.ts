import { mountOf } from '@/base/paths';
import type { FileCalls } from './calls';

const LINK_MODE = 0o120000;
/** In git's index: what comes before the first entry, and before an entry's path. */
const [HEADER_BYTES, FIELD_BYTES] = [12, 62];

/** Of an index in version 2 or 3. */
function linksIn(index: Uint8Array<ArrayBuffer>): string[] {
  const view = new DataView(index.buffer, index.byteOffset, index.length);
  const links: string[] = [];
  let left = view.getUint32(4) < 4 ? view.getUint32(8) : 0;
  for (let at = HEADER_BYTES; left > 0 && at + FIELD_BYTES < index.length; left--) {
    const start = at + FIELD_BYTES + (view.getUint16(at + 60) & 0x4000 ? 2 : 0);
    const end = index.indexOf(0, start);
    if (view.getUint32(at + 24) === LINK_MODE)
      links.push(new TextDecoder().decode(index.subarray(start, end)));
    at += (end - at + 8) & ~7;
  }
  return links;
}

/** To the browser a link is absent. Git knows better, so this gives those of `missed` that it has as links. */
export async function trackedLinksAmong(files: FileCalls, missed: Set<string>): Promise<string[]> {
  const found: string[] = [];
  for (const mount of new Set([...missed].map(mountOf))) {
    const path = `/${mount}/.git/index`;
    const index = (await files.find(path)) && (await files.read(path));
    if (index && index.length > HEADER_BYTES)
      found.push(...linksIn(index).filter((link) => missed.has(`/${mount}/${link}`)));
  }
  return found;
}
