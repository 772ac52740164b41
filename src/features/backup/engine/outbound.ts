import type { Bytes } from '@/base/entries';
import { coverValue } from '@/core/secrets/cover-value';
import { KnownSecrets } from '@/core/secrets/known-secrets';
import type { KeySource } from '@/core/secrets/stored-keys';
import type { StoredBlob } from '@/core/workspace/records';
import { withHeader } from '@/core/workspace/veil/carried-blob';
import { coverFile } from '@/core/workspace/veil/cover-file';
import { readHiddenFiles } from '@/core/workspace/veil/hidden';
import type { StoredRecord } from '@/store/table';
import { copiedTables } from './copied';
import { encodeLine, type Line } from './record-file';

/** Everything that goes into a backup or the mirror passes through here, and leaves its secrets behind. */
export interface Outbound {
  line: (line: Line) => Promise<string>;
  /** The content of the blob's file in `attachments/`. */
  blob: (blob: StoredBlob) => Promise<Bytes>;
  text: (text: string) => Promise<string>;
  /** Runs `write` once more if it came upon new secrets, since what it wrote earlier may quote them. */
  thoroughly: <T>(write: () => Promise<T>) => Promise<T>;
}

export async function openOutbound(source: KeySource): Promise<Outbound> {
  const [secrets, { hasSecretName }] = await Promise.all([
    KnownSecrets.open(source),
    readHiddenFiles(source.db),
  ]);
  // An archive that cannot be checked goes as it is, since it may be the only copy of the user's work.
  const cover = async (bytes: Bytes): Promise<Bytes> =>
    (await coverFile(bytes, { secrets, hasSecretName, passUnopenable: true })).bytes;
  const tables = await copiedTables(source.db);
  async function coverFiles({ table, value }: Line): Promise<StoredRecord | undefined> {
    if (!value) return value;
    if (table === 'blobs') return { hash: value.hash };
    return tables.get(table)?.copies.coverFiles?.(value, cover) ?? value;
  }
  return {
    line: async (line) =>
      encodeLine(await coverValue(secrets, { ...line, value: await coverFiles(line) }, 'user')),
    async blob({ bytes, coveredWith }) {
      if (coveredWith) return withHeader(bytes, coveredWith);
      const covered = await cover(bytes);
      return covered === bytes ? bytes : withHeader(covered, await secrets.salt());
    },
    text: (text) => secrets.coverText(text, 'user'),
    async thoroughly(write) {
      const known = secrets.tokens.size;
      const written = await write();
      return secrets.tokens.size === known ? written : write();
    },
  };
}
