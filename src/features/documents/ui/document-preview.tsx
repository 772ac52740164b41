import { useState, type ReactElement } from 'react';
import { formatOf } from '@/core/documents/formats';
import { Button } from '@/kit/button';
import { invoke } from '@/kit/engine';
import { t } from '@/kit/i18n';
import { LoadFailure } from '@/kit/load-failure';
import { DocumentView } from '@/kit/markdown/document-view';
import type { Slots } from '@/kit/slots';
import { Loading } from '@/kit/states';
import { useFromDisk } from '@/kit/use-files';
import { PdfPages } from './pdf-pages';

type Props = Slots['document.preview'];

function DocumentText({ name, bytes, text }: Props): ReactElement {
  const { value, failure, reload } = useFromDisk(
    name,
    async () => text ?? invoke('read_document', { name, bytes }),
  );
  if (failure) return <LoadFailure failure={failure} reload={reload} />;
  return value === undefined ? <Loading /> : <DocumentView text={value} />;
}

/** A PDF as its pages, and any other document as the text that the agent would read. */
export function DocumentPreview(props: Props): ReactElement {
  const [asText, setAsText] = useState(false);
  if (formatOf(props.name) !== 'pdf') return <DocumentText {...props} />;
  return (
    <div className="mx-auto max-w-3xl space-y-3">
      <Button onClick={() => setAsText(!asText)}>{t(asText ? 'preview.pages' : 'preview.text')}</Button>
      {asText ? <DocumentText {...props} /> : <PdfPages name={props.name} bytes={props.bytes} first={1} />}
    </div>
  );
}
