import { textsIn } from '@/base/text';
import { liveChat } from '@/core/chat/family';
import type { Call, Entry, InboxItem } from '@/core/chat/records';
import { parseArguments } from '@/core/operations/call-request';
import type { Hit, Searchable } from '@/features/search/contract';
import type { Db } from '@/store/db';
import { timeOfId } from '@/store/ids';
import type { RowOf } from '@/store/table';

async function inChat(db: Db, chatId: string, at?: string): Promise<Pick<Hit, 'title' | 'route'> | null> {
  const chat = await liveChat(db, chatId);
  return chat ? { title: chat.title, route: `/chat/${chatId}${at ? `?at=${at}` : ''}` } : null;
}

const saidIn = (entry: Entry): string =>
  entry.kind === 'user' || entry.kind === 'assistant' ? entry.text : '';

/** What is folded away in a message, or stands beside it. */
function asidesOf(entry: Entry): string[] {
  if (entry.kind === 'assistant') return entry.reasoning ? [entry.reasoning] : [];
  if (entry.kind === 'note') return entry.reading ? [entry.reading.text] : [];
  if (entry.kind === 'segment') return entry.carried ? [entry.carried.summary] : [];
  const named = entry.mentions?.filter(({ attachmentId }) => !attachmentId) ?? [];
  return [...(entry.images ?? []).map(({ name }) => name), ...named.map(({ text }) => text)];
}

export const chatText: Searchable<Entry> = {
  kind: 'chat',
  table: 'entries',
  textOf: (entry) => [saidIn(entry), ...asidesOf(entry)].filter(Boolean).join('\n\n'),
  shownOf: saidIn,
  timeOf: ({ createdAt }) => createdAt,
  describe: (db, { chatId, id }) => inChat(db, chatId, id),
};

/** For the agent, which gets no file or reasoning of another chat this way. */
export const saidText: Searchable<Entry> = { ...chatText, textOf: saidIn };

export const queuedText: Searchable<InboxItem> = {
  kind: 'chat',
  table: 'inbox',
  textOf: ({ kind, text }) => (kind === 'user' ? text : ''),
  shownOf: () => '',
  timeOf: ({ id }) => timeOfId(id) || 0,
  describe: (db, { chatId }) => inChat(db, chatId),
};

export const callText: Searchable<Call> = {
  kind: 'call',
  table: 'calls',
  rowsAtOnce: 250,
  textOf: ({ arguments: given, state }) =>
    [...textsIn(parseArguments(given) ?? given), 'result' in state ? state.result.text : ''].join('\n'),
  shownOf: () => '',
  timeOf: ({ updatedAt }) => updatedAt,
  describe: (db, { chatId, entryId }) => inChat(db, chatId, entryId),
};

export const attachmentText: Searchable<RowOf<'attachments'>> = {
  kind: 'attachment',
  table: 'attachments',
  rowsAtOnce: 5,
  textOf: ({ name, text }) => `${name}\n${text}`,
  shownOf: () => '',
  timeOf: ({ id }) => timeOfId(id) || 0,
  async describe(db, { chatId, name }) {
    const place = await inChat(db, chatId);
    return place && { ...place, title: name };
  },
  async locate(db, { id, chatId }) {
    const message = await db.entries
      .where({ chatId })
      .filter(
        (entry) => entry.kind === 'user' && Boolean(entry.mentions?.some((one) => one.attachmentId === id)),
      )
      .last();
    return message && `/chat/${chatId}?at=${message.id}`;
  },
};
