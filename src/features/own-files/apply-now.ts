import { fromFailure } from '@/data/errors';
import { OWN_FILES } from '@/data/file-records';
import { applyChanges } from '@/files/journal';
import type { Context } from '@/operations/operation';

/** Sends what was just written to the workspace on to the disk, through the journal. Returns the id that undoes it. */
export async function applyNow(context: Context): Promise<string> {
  const id = context.newId();
  const written = (await context.workspace()).take();
  const { failure } = await applyChanges(context, () => ({
    id,
    chatId: OWN_FILES,
    turnId: id,
    askedAt: context.now(),
    origin: 'user',
    ...written,
  }));
  if (failure) throw fromFailure(failure);
  return id;
}
