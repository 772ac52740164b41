import type { Server } from '@/features/commands/contract';
import { db } from '@/kit/db';

/** Without the twins that run on the disk's files. */
export async function serversOf(chatId: string): Promise<Server[]> {
  return (await db.servers.where({ chatId }).sortBy('startedAt')).filter(({ side }) => side === 'draft');
}
