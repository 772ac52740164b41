import type { ReactElement } from 'react';
import { invoke } from '@/kit/engine';
import { LoadFailure } from '@/kit/load-failure';
import { DocumentView } from '@/kit/markdown/document-view';
import { Loading } from '@/kit/states';
import { useFromDisk } from '@/kit/use-files';

/** A PDF or Office file, as the text that the agent would read. */
export function DocumentPreview({
  chatId,
  path,
  version,
}: {
  chatId: string;
  path: string;
  version: string;
}): ReactElement {
  const { value, failure, reload } = useFromDisk(version, () => invoke('preview_document', { path }, chatId));
  if (failure) return <LoadFailure failure={failure} reload={reload} />;
  if (!value) return <Loading />;
  if ('failure' in value) return <LoadFailure failure={value.failure} reload={reload} />;
  return (
    <div tabIndex={0} className="overflow-y-auto p-5">
      <DocumentView text={value.text} />
    </div>
  );
}
