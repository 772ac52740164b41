import type { ReactElement } from 'react';
import type { DraftProps } from '@/features/changes/contract';
import { Pane } from '@/kit/states';
import { ChangesTab } from './changes-tab';

/** A chat's draft, to review on another page than the chat's own. */
export function DraftBox(props: DraftProps): ReactElement {
  return (
    <div className="@container flex max-h-[70dvh] flex-col overflow-hidden rounded-lg border">
      <Pane>
        <ChangesTab {...props} />
      </Pane>
    </div>
  );
}
