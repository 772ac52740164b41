import { toBase64 } from '@exodus/bytes/base64.js';
import { useLiveQuery } from 'dexie-react-hooks';
import { useMemo, type ReactElement } from 'react';
import type { Bytes } from '@/base/entries';
import { imageTypeOf } from '@/base/media';
import { db } from '@/kit/db';

/** A data URL, not a blob: an SVG opened in a tab of its own would otherwise run in the app's origin. */
export function Picture({
  path,
  alt = path,
  bytes,
}: {
  path: string;
  alt?: string;
  bytes: Bytes;
}): ReactElement {
  const source = useMemo(() => `data:${imageTypeOf(path)};base64,${toBase64(bytes)}`, [path, bytes]);
  return (
    <img src={source} alt={alt} className="max-h-96 max-w-full rounded-lg border bg-sunken object-contain" />
  );
}

export function StoredPicture({ path, hash }: { path: string; hash: string }): ReactElement | null {
  const blob = useLiveQuery(() => db.blobs.get(hash), [hash]);
  return blob ? <Picture path={path} bytes={blob.bytes} /> : null;
}
