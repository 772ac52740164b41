import type { ReactElement } from 'react';
import { Pane } from '@/kit/states';
import { ChangesTab } from './changes-tab';

/** A chat's draft, to review on another page than the chat's own. */
export function DraftBox({ chatId }: { chatId: string }): ReactElement {
  return (
    <div className="@container flex max-h-[70dvh] flex-col overflow-hidden rounded-lg border">
      <Pane>
        <ChangesTab chatId={chatId} />
      </Pane>
    </div>
  );
}
