import { useLiveQuery } from 'dexie-react-hooks';
import { lazy, Suspense, type ReactElement } from 'react';
import { db } from '@/kit/db';

const ProposalCard = lazy(async () => ({ default: (await import('./proposal-card')).ProposalCard }));

/** What the agent would like to remember from this chat, one at a time. The run does not wait for it. */
export function MemoryProposals({ chatId }: { chatId: string }): ReactElement {
  const memory = useLiveQuery(() => db.memories.where('proposal.chatId').equals(chatId).first(), [chatId]);
  return <Suspense>{memory && <ProposalCard key={memory.id} memory={memory} />}</Suspense>;
}
