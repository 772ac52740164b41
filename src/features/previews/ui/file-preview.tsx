import type { ReactElement } from 'react';
import type { Slots } from '@/kit/slots';
import { PagePreview } from './page-preview';

export function FilePreview({ path, ...props }: Slots['previews.file']): ReactElement {
  return <PagePreview key={path} target={{ path }} {...props} />;
}
