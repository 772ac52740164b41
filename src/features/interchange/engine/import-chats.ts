import { JSONParser } from '@streamparser/json';
import { DeskhandError, hasCode, toFailure, type Failure } from '@/base/errors';
import { clip, decodeText, linesOf } from '@/base/text';
import { openZip, type ZippedFile } from '@/base/zip-reader';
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
import type { ForeignChat, Skip, SkipKind } from './foreign-chat';
import { readPi } from './pi';
import { toRecords, type Records } from './to-records';

const MAX_LOG_MEGABYTES = 256;
const IN_EXPORTS = /(^|\/)(conversations[^/]*\.json|[^./][^/]*\.jsonl)$/i;

export interface ImportReport {
  added: number;
  extended: number;
  unchanged: number;
  skipped: Partial<Record<SkipKind, number>>;
  /** Files that were not read, or not to their end. */
  failures: { name: string; failure: Failure }[];
}

function unknownFormat(): DeskhandError {
  return new DeskhandError(
    'unknown_chat_format',
    'This is no export of ChatGPT or Claude, and no log of Claude Code, Codex or pi.',
  );
}

async function* readLog(file: ZippedFile, skip: Skip): AsyncGenerator<ForeignChat> {
  if (file.size > MAX_LOG_MEGABYTES * 1024 * 1024) {
    const details = { path: file.name, limit: MAX_LOG_MEGABYTES };
    throw new DeskhandError(
      'file_too_large',
      `${file.name} is over the limit of ${MAX_LOG_MEGABYTES} MB.`,
      details,
    );
  }
  const items = linesOf(decodeText(await file.bytes()))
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
  parser.onValue = ({ value }) => void items.push(value);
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
  if (known === 0) throw unknownFormat();
  for (; unknown > 0; unknown--) skip('damaged');
  if (parser.isEnded && !fault) return;
  const cause = fault?.message ?? 'it ends too early';
  throw new DeskhandError('damaged_file', `${file.name} is incomplete or damaged: ${cause}`, {
    file: file.name,
    cause,
  });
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
  const firstWords = entries.find((entry) => entry.kind === 'user')?.text ?? '';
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

async function sourcesIn(file: File): Promise<ZippedFile[]> {
  if (!/\.zip$/i.test(file.name)) {
    return [
      {
        name: file.name,
        size: file.size,
        stream: () => file.stream(),
        bytes: async () => new Uint8Array(await file.arrayBuffer()),
      },
    ];
  }
  const sources = (await openZip(file)).filter(({ name }) => IN_EXPORTS.test(name));
  if (sources.length === 0) throw unknownFormat();
  return sources;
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
  const failed = (name: string) => (error: unknown) => {
    if (!hasCode(error, 'unknown_chat_format', 'damaged_file', 'bad_zip', 'file_too_large')) throw error;
    result.failures.push({ name, failure: toFailure(error) });
    return [];
  };
  const sources = (await Promise.all(files.map((file) => sourcesIn(file).catch(failed(file.name))))).flat();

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
