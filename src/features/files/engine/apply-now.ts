import { fromFailure } from '@/base/errors';
import type { Context } from '@/core/operations/operation';
import { applyChanges } from '@/core/workspace/journal/journal';
import { OWN_FILES } from '@/core/workspace/records';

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
