import type { Bytes } from './entries';

/** What the agent finds in a file that cannot be checked. */
export const UNCHECKED_NOTICE =
  'Deskhand cannot check this file for secrets, so its content is hidden. It is over 128 MB, unpacks to over 256 MB, is encrypted or damaged, or is packed in another way than zip, tar or gzip. The user can allow the file in Settings, under Folders.\n';

export function isUnchecked(bytes: Bytes): boolean {
  return new TextDecoder().decode(bytes.subarray(0, UNCHECKED_NOTICE.length)) === UNCHECKED_NOTICE;
}
