import type { ComponentType, ReactElement } from 'react';
import type { Ask } from '@/core/chat/records';
import { listOf } from '@/kit/slots';

/** A question and those that come with it. `Plain` draws one whose operation has no view of its own. */
export function AskView({ ask, Plain }: { ask: Ask; Plain: ComponentType<{ ask: Ask }> }): ReactElement {
  return (
    <div className="divide-y *:space-y-2.5 *:py-2.5 *:first:pt-0 *:last:pb-0">
      {[ask, ...(ask.later ?? [])].map((one, at) => {
        const View = listOf('askViews').find(({ names }) => names.includes(one.name))?.view ?? Plain;
        return (
          <div key={at}>
            <View ask={one} />
          </div>
        );
      })}
    </div>
  );
}
