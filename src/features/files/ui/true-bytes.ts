import type { Bytes } from '@/base/entries';
import { bytesOf } from '@/core/workspace/blobs';
import { draftOf } from '@/core/workspace/draft/drafts';
import { OWN_FILES } from '@/core/workspace/records';
import { db } from '@/kit/db';
import { invoke } from '@/kit/engine';

/** A file under a chat's draft, with its secrets in place. The agent's placeholders must not be saved or downloaded. */
export async function trueBytes(chatId: string, path: string): Promise<Bytes | null> {
  const drafted = (await draftOf(db, chatId)).find((file) => file.path === path);
  return drafted ? bytesOf(db, drafted.after) : invoke('open_file', { path }, OWN_FILES);
}
