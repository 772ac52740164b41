import { JSONParser } from '@streamparser/json';
import { DeskhandError, hasCode, toFailure, type Failure } from '@/base/errors';
import { clip, decodeText, linesOf } from '@/base/text';
import type { ZippedFile } from '@/base/zip-reader';
import { newSegment } from '@/core/agent/briefing';
import { noteBranchPoints } from '@/core/chat/branch-points';
import { saveChat } from '@/core/chat/chats';
import { parseArguments } from '@/core/operations/call-request';
import type { Context } from '@/core/operations/operation';
import type { Report } from '@/core/operations/progress';
import { coverValue } from '@/core/secrets/cover-value';
import { atomically } from '@/store/db';
import { readChatGpt } from './chatgpt';
import { readClaude } from './claude';
import { readClaudeCode } from './claude-code';
import { readCodex } from './codex';
import { readDeskhand } from './deskhand';
import type { ForeignChat, Skip, SkipKind } from './foreign-chat';
import { readPi } from './pi';
import { bytesOfLog, damagedFile, sourcesIn, unknownFormat, type Failed } from './sources';
import { toRecords, type Records } from './to-records';

export interface ImportReport {
  added: number;
  extended: number;
  unchanged: number;
  skipped: Partial<Record<SkipKind, number>>;
  /** Files that were not read, or not to their end. */
  failures: { name: string; failure: Failure }[];
}

async function* readLog(file: ZippedFile, skip: Skip): AsyncGenerator<ForeignChat> {
  const items = linesOf(decodeText(await bytesOfLog(file)))
    .filter((line) => line.trim())
    .map(parseArguments);
  const chat = readPi(items, skip) ?? readCodex(items, skip) ?? readClaudeCode(items, skip);
  if (!chat) throw unknownFormat();
  for (const item of items) if (item === null) skip('damaged');
  yield chat;
}

/** An export can be larger than any string, so it is parsed one conversation at a time. */
async function* readExport(file: ZippedFile, skip: Skip, report: Report): AsyncGenerator<ForeignChat> {
  const parser = new JSONParser({ paths: ['$.*'], keepStack: false });
  const items: unknown[] = [];
  let fault: Error | undefined;
  /** Of a file that is one object instead of a list. */
  const fields: Record<string, unknown> = Object.create(null);
  parser.onValue = ({ key, value }) => {
    if (typeof key === 'string' && !readChatGpt(value, () => {}) && !readClaude(value, () => {}))
      fields[key] = value;
    else items.push(value);
  };
  parser.onError = (error) => (fault ??= error);
  let [read, known, unknown] = [0, 0, 0];
  const reader = file.stream().getReader();
  for (let chunk = await reader.read(); !chunk.done && !fault; chunk = await reader.read()) {
    parser.write(chunk.value);
    const start = read;
    read += chunk.value.length;
    for (const item of items.splice(0)) {
      const chat = readChatGpt(item, skip) ?? readClaude(item, skip);
      if (chat) yield (known++, chat);
      else unknown++;
      await report(start / file.size);
    }
  }
  const single = readDeskhand(fields, skip) ?? readChatGpt(fields, skip) ?? readClaude(fields, skip);
  if (single) yield (known++, single);
  if (known === 0 && /manifest[^/]*$/i.test(file.name) && JSON.stringify(fields).includes('https://'))
    throw new DeskhandError(
      'export_of_links',
      'This file only lists links. Download the conversations files that it names, and import those.',
    );
  if (known === 0 && fields.format !== 'deskhand-chat') throw unknownFormat();
  for (; unknown > 0; unknown--) skip('damaged');
  if (!parser.isEnded || fault || known === 0)
    throw damagedFile(file.name, fault?.message ?? 'it ends too early');
}

async function store(
  context: Context<'catalogue'>,
  foreign: ForeignChat,
  records: Records,
): Promise<'added' | 'extended' | 'unchanged'> {
  const { db } = context;
  const { chatId, entries, calls, leaf } = records;
  const earlier = await db.chats.get(chatId);
  const present = new Set(
    await db.entries.where('[chatId+depth]').between([chatId, 0], [chatId, Infinity]).primaryKeys(),
  );
  const fresh = entries.filter(({ id }) => !present.has(id));
  if (earlier && fresh.length === 0) return 'unchanged';
  await db.entries.bulkAdd(fresh);
  await db.calls.bulkPut(calls.filter(({ entryId }) => !present.has(entryId)));
  if (earlier) {
    // A chat that the user has continued here stays on that branch.
    if (entries.some(({ id }) => id === earlier.leafId))
      await saveChat(context, chatId, { leafId: leaf.id, activeAt: leaf.createdAt });
    return 'extended';
  }
  const said = entries.flatMap((entry) => (entry.kind === 'user' ? entry.text : []));
  // A bare command, such as /clear, says nothing about the chat.
  const firstWords = said.find((text) => !/^\/\S+$/.test(text)) ?? said[0] ?? '';
  const title =
    clip(foreign.title?.trim() || clip(firstWords.trim(), 60), 200).replace(/\s+/g, ' ') || foreign.source;
  await saveChat(context, chatId, {
    title,
    leafId: leaf.id,
    mode: 'ask',
    createdAt: entries[0]?.createdAt,
    activeAt: leaf.createdAt,
  });
  return 'added';
}

/** Each chat is stored whole or not at all. A file that fails is reported, and the others go on. */
export async function importChats(
  context: Context<'catalogue'>,
  files: File[],
  report: Report,
): Promise<ImportReport> {
  const result: ImportReport = { added: 0, extended: 0, unchanged: 0, skipped: {}, failures: [] };
  const skip: Skip = (kind) => void (result.skipped[kind] = (result.skipped[kind] ?? 0) + 1);
  const segment = newSegment(context, {});
  const { secrets } = context;
  const failed: Failed = (name) => (error) => {
    if (
      !hasCode(error, 'unknown_chat_format', 'export_of_links', 'damaged_file', 'bad_zip', 'file_too_large')
    )
      throw error;
    result.failures.push({ name, failure: toFailure(error) });
    return [];
  };
  const sources = (
    await Promise.all(files.map((file) => sourcesIn(file, failed).catch(failed(file.name))))
  ).flat();

  async function importFile(file: ZippedFile, index: number): Promise<void> {
    const reportPart: Report = (share) => report((index + share) / sources.length);
    await reportPart(0);
    for await (const foreign of /\.json$/i.test(file.name)
      ? readExport(file, skip, reportPart)
      : readLog(file, skip)) {
      const records = await coverValue(secrets, toRecords(foreign, segment, context.now(), skip), 'user');
      foreign.title &&= await secrets.coverText(foreign.title, 'user');
      if (!records) {
        skip('empty');
        continue;
      }
      await atomically(context.db, async () => {
        result[await store(context, foreign, records)]++;
        await noteBranchPoints(context.db, records.chatId, { afterLeaf: true });
      });
    }
  }
  for (const [index, file] of sources.entries()) await importFile(file, index).catch(failed(file.name));
  return result;
}
