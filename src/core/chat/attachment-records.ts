/** A document or text file that the user added to a message. */
export interface Attachment {
  id: string;
  chatId: string;
  name: string;
  /** As Markdown. */
  text: string;
  /** What the model is told about `text`, with each part of it. */
  notices?: string[];
  /** The original in base64, with its secrets covered. Empty if they could not be. */
  data: string;
  /** 0 while it waits in the composer. */
  sent: 0 | 1;
  /** In a fork: the attachment that this is a copy of. */
  original?: string;
}

export const MAX_ATTACHMENTS = 10;
