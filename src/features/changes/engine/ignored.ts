import { chatInput } from '@/core/operations/inputs';
import { defineUserOperation } from '@/core/operations/operation';
import { draftOf } from '@/core/workspace/draft/drafts';
import { openWorkspace } from '@/core/workspace/open';
import { DIRECTORY } from '@/core/workspace/records';
import { ignoredAmong } from '@/core/workspace/search/walk';

export const listIgnoredChanges = defineUserOperation({
  name: 'list_ignored_changes',
  description: 'List the paths of a draft that .gitignore covers.',
  input: chatInput,
  risk: 'read',
  async run({ chat_id: chatId }, context) {
    // By the rules on the disk, so that a draft cannot fold its own files away.
    const workspace = await openWorkspace(context, chatId, { withDraft: false });
    const entries = (await draftOf(context.db, chatId)).map(({ path, before, after }) => ({
      path,
      kind: (after ?? before) === DIRECTORY ? ('directory' as const) : ('file' as const),
    }));
    return [...(await ignoredAmong(workspace, entries))];
  },
});
