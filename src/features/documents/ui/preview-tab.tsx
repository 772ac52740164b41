import { fromBase64 } from '@exodus/bytes/base64.js';
import { Download } from 'lucide-react';
import { useEffect, useState, type ReactElement } from 'react';
import type { Bytes } from '@/base/entries';
import { found, toFailure, type Failure } from '@/base/errors';
import { fenced } from '@/base/markdown/fenced';
import { baseName } from '@/base/paths';
import { formatOf } from '@/core/documents/formats';
import type { PreviewTarget } from '@/features/documents/contract';
import { Button } from '@/kit/button';
import { db } from '@/kit/db';
import { download } from '@/kit/download';
import { invoke } from '@/kit/engine';
import { t } from '@/kit/i18n';
import { FailureNotice } from '@/kit/load-failure';
import { DocumentView } from '@/kit/markdown/document-view';
import { Loading } from '@/kit/states';
import { DocumentPreview } from './document-preview';
import { usePreview } from './preview';

interface Preview {
  name: string;
  bytes?: Bytes;
  text?: string;
  failure?: Failure;
}

async function load(target: PreviewTarget): Promise<Preview> {
  if ('path' in target)
    return {
      name: baseName(target.path),
      ...(await invoke('preview_document', { path: target.path }, target.chatId)),
    };
  const { name, text, data } = found(await db.attachments.get(target.attachmentId), 'attachment');
  return { name, text, bytes: fromBase64(data) };
}

/** Other text than a document's or Markdown is shown as code. */
function markdownOf(name: string, text: string): string {
  if (formatOf(name) || /\.(md|markdown)$/i.test(name)) return text;
  return fenced(text, /\.(\w+)$/.exec(name)?.[1]);
}

export function PreviewTab(): ReactElement {
  const target = usePreview((state) => state.target);
  const [loaded, setLoaded] = useState<Preview & { target: PreviewTarget }>();
  useEffect(() => {
    if (!target) return;
    void load(target)
      .catch((error: unknown) => ({ name: '', failure: toFailure(error) }))
      .then((preview) => usePreview.getState().target === target && setLoaded({ ...preview, target }));
  }, [target]);
  if (!loaded || loaded.target !== target) return <Loading />;
  const { name, bytes, text, failure } = loaded;
  return (
    <>
      {bytes && bytes.length > 0 && (
        <div className="flex items-center gap-2 border-b px-3 py-2">
          <h2 className="min-w-0 flex-1 truncate font-medium">{name}</h2>
          <Button icon={Download} onClick={() => download(new File([bytes], name))}>
            {t('preview.download')}
          </Button>
        </div>
      )}
      <div tabIndex={0} className="min-h-0 flex-1 overflow-y-auto p-4">
        {bytes?.length && formatOf(name) === 'pdf' ? (
          <DocumentPreview key={JSON.stringify(target)} name={name} bytes={bytes} text={text} />
        ) : failure ? (
          <FailureNotice failure={failure} again={() => usePreview.setState({ target: { ...target } })} />
        ) : (
          <DocumentView text={markdownOf(name, text ?? '')} />
        )}
      </div>
    </>
  );
}
