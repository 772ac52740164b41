import { useState, type ReactElement } from 'react';
import type { Bytes } from '@/base/entries';
import { baseName } from '@/base/paths';
import { shownBytesOf } from '@/core/workspace/blobs';
import type { Version } from '@/core/workspace/records';
import { Button } from '@/kit/button';
import { db } from '@/kit/db';
import { Dialog } from '@/kit/dialog';
import { DiffBody } from '@/kit/diff/diff-body';
import { diffOf } from '@/kit/diff/diff-lines';
import { invoke } from '@/kit/engine';
import { t } from '@/kit/i18n';
import { LoadFailure } from '@/kit/load-failure';
import type { Slots } from '@/kit/slots';
import { Loading } from '@/kit/states';
import { useFromDisk } from '@/kit/use-files';
import { DocumentPreview } from './document-preview';

interface Side {
  bytes: Bytes;
  text: string;
}

async function sideOf(name: string, version: Version): Promise<Side | null> {
  const bytes = await shownBytesOf(db, version);
  return bytes && { bytes, text: await invoke('read_document', { name, bytes }) };
}

/** A document is taken or left whole, so its hunks have no buttons, and its lines are not those of the file. */
export function DocumentDiff({ path, before, after, split }: Slots['diff.document']): ReactElement {
  const name = baseName(path);
  const [shown, show] = useState<Side | null>(null);
  const { value, failure, reload } = useFromDisk(`${before}:${after}`, async () => {
    const [old, made] = await Promise.all([sideOf(name, before), sideOf(name, after)]);
    const encoded = (side: Side | null): Bytes | null => side && new TextEncoder().encode(`${side.text}\n`);
    return { old, made, diff: diffOf(encoded(old), encoded(made)) };
  });
  if (failure) return <LoadFailure failure={failure} reload={reload} />;
  if (!value) return <Loading />;
  const { old, made, diff } = value;
  return (
    <>
      <div className="flex flex-wrap items-center gap-1.5 border-b px-3 py-1.5 text-xs text-muted">
        <p className="min-w-40 flex-1">
          {t(old?.text === made?.text ? 'preview.sameText' : 'preview.textOnly')}
        </p>
        {old && <Button onClick={() => show(old)}>{t('preview.before')}</Button>}
        {made && <Button onClick={() => show(made)}>{t('preview.after')}</Button>}
      </div>
      {diff.kind === 'text' && <DiffBody path={`${path}.md`} diff={diff} extras={{ split }} />}
      {shown && (
        <Dialog wide title={name} onClose={() => show(null)}>
          <DocumentPreview name={name} {...shown} />
        </Dialog>
      )}
    </>
  );
}
