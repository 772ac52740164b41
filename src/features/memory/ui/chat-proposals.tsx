import { useLiveQuery } from 'dexie-react-hooks';
import type { ReactElement } from 'react';
import { db } from '@/kit/db';
import { deferred } from '@/kit/slots';

const ProposalCard = deferred(async () => (await import('./proposal-card')).ProposalCard);

/** What the agent would like to remember from this chat, one at a time. The run does not wait for it. */
export function MemoryProposals({ chatId }: { chatId: string }): ReactElement {
  const memory = useLiveQuery(() => db.memories.where('proposal.chatId').equals(chatId).first(), [chatId]);
  return <>{memory && <ProposalCard key={memory.id} memory={memory} />}</>;
}
