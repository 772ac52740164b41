import { z } from 'zod';
import { encodeLike } from '@/base/text';
import { editInput } from '@/core/operations/inputs';
import { defineUserOperation } from '@/core/operations/operation';
import { versionOf } from '@/core/workspace/blobs';
import { mergeThreeWay } from '@/core/workspace/draft/merge';
import { changedOnDisk } from '@/core/workspace/journal/disks';
import { applyNow } from './apply-now';

export const saveFile = defineUserOperation({
  name: 'save_file',
  description:
    "Save the user's own edit. An edit made on disk meanwhile is merged in, and never overwritten unasked.",
  input: editInput.extend({ path: z.string().min(1) }),
  risk: 'edit',
  async run({ text, original, encoding, over, ...request }, context) {
    const workspace = await context.workspace();
    const path = workspace.resolve(request.path);
    const edited = await encodeLike(text, original, encoding);
    const disk = await workspace.read(path);
    const seen = await versionOf(disk);
    const bytes =
      seen === over || seen === (await versionOf(original))
        ? edited
        : disk && mergeThreeWay(original, edited, disk);
    if (!bytes) throw changedOnDisk(path);
    await workspace.write(path, bytes);
    // Writing looks at the disk once more.
    if (workspace.changes.some(({ before }) => before !== seen)) throw changedOnDisk(path);
    return applyNow(context);
  },
});
