import { z } from 'zod';
import { encodeLike } from '@/files/text';
import { defineUserOperation } from '@/operations/operation';
import { oneAsShown, redraft, shownFile, textOf } from './review';

export const editDraft = defineUserOperation({
  name: 'edit_draft',
  description: "Replace a drafted file's text before it is applied.",
  input: shownFile.extend({ text: z.string() }),
  risk: 'record',
  async run({ chat_id: chatId, file: shown, text }, context) {
    const file = await oneAsShown(context, chatId, shown);
    const bytes = await encodeLike(text, (await textOf(context, file, file.after)).bytes, file.encoding);
    await redraft(context, chatId, {
      shown,
      bytes,
      note: `The user edited ${file.path} in the draft. Read it again before you change it.`,
    });
  },
});
