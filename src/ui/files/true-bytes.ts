import { OWN_FILES, type Bytes } from '@/data/file-records';
import { bytesOf } from '@/files/blobs';
import { draftOf } from '@/files/drafts';
import { db } from '@/ui/db';
import { invoke } from '@/ui/engine';

/** A file under a chat's draft, with its secrets in place. The agent's placeholders must not be saved or downloaded. */
export async function trueBytes(chatId: string, path: string): Promise<Bytes | null> {
  const drafted = (await draftOf(db, chatId)).find((file) => file.path === path);
  return drafted ? bytesOf(db, drafted.after) : invoke('open_file', { path }, OWN_FILES);
}
