import { DeskhandError, hasCode } from '@/base/errors';
import { clip, isBinary, linesOf } from '@/base/text';
import type { Mention } from '@/core/chat/records';
import { noticesForEditing, readingOf, withNotices } from '@/core/documents/reading';
import type { Context } from '@/core/operations/operation';
import { openWorkspace } from '@/core/workspace/open';
import type { Workspace } from '@/core/workspace/workspace';

const MAX_MENTIONS = 20;

type MentionContext = Context<'documents' | 'models' | 'otherCallers'> & {
  /** What the user has chosen, by path. Only a caller that gives this can ask for more, and gets `needs_encoding`. */
  encodings?: Record<string, string>;
};

/** Chinese has no space before one. After a Latin letter, it is part of an address or a package's name. */
function mentionedPaths(text: string): string[] {
  const written = [...text.matchAll(/(?<![\w.+@/`'"-])@(?:"([^"\n]+)"|([^\s，。；：！？、）]+))/gu)];
  return [...new Set(written.map(([, quoted, bare = '']) => quoted ?? bare.replace(/[.,;:!?)]+$/, '')))];
}

async function readCommit(
  chatId: string,
  written: string,
  limit: number,
  context: MentionContext,
): Promise<Mention> {
  const input = { revision: written.slice('commit:'.length) };
  const { text } = await context.invokeAs({ kind: 'user', chatId }, { name: 'git_show', input });
  return {
    path: written,
    text: text.length > limit ? `${clip(text, limit)}\n[Cut. Read on with git show.]` : text,
  };
}

async function readMention(
  workspace: Workspace,
  written: string,
  limit: number,
  context: MentionContext,
): Promise<Mention[]> {
  if (/^commit:[\da-f]+$/.test(written)) return [await readCommit(workspace.chatId, written, limit, context)];
  const path = workspace.resolve(written);
  const original = await workspace.readTrue(path);
  const bytes = original && (await workspace.read(path));
  if (!bytes) return [];
  const { encodings } = context;
  const file = { name: written, bytes, encoding: new Map(Object.entries(encodings ?? {})).get(written) };
  const reading = await readingOf(file, context, { canAsk: Boolean(encodings) });
  if (isBinary(reading.text)) return [{ path: written, text: '[A binary file.]' }];
  await workspace.markSeen(path, original);
  const text = await context.secrets.coverText(linesOf(reading.text).join('\n'), 'file');
  const start = clip(text, limit);
  const cut = text.length > limit ? [`Cut. Read on with read_file, offset=${start.split('\n').length}.`] : [];
  const chosen = file.encoding ? [`The user chose encoding=${file.encoding}.`] : [];
  return [
    { path: written, text: withNotices(start, [...cut, ...chosen, ...noticesForEditing(written, reading)]) },
  ];
}

interface Mentioned {
  mentions: Mention[];
  /** Notes that the model has seen them. Call it in the transaction that stores the message. */
  commit: () => Promise<unknown>;
}

/** The files that a message names with `@`. They share `limit`. A word that names no file stays a word. */
export async function readMentions(
  chatId: string,
  text: string,
  limit: number,
  context: MentionContext,
): Promise<Mentioned> {
  const paths = mentionedPaths(text).slice(0, MAX_MENTIONS);
  // A plain message is stored even if the workspace's code cannot be loaded, as after a deployment.
  if (paths.length === 0) return { mentions: [], commit: async () => {} };
  const workspace = await openWorkspace(context, chatId);
  const mentions: Mention[] = [];
  // In turn, so that nothing is still being read, and paid for, when one needs the user's answer.
  for (const path of paths)
    mentions.push(
      ...(await readMention(workspace, path, Math.floor(limit / paths.length), context).catch(
        (error: unknown) => {
          if (hasCode(error, 'needs_folder', 'bad_path', 'blocked_name')) return [];
          if (error instanceof DeskhandError && error.code !== 'needs_encoding')
            return [{ path, text: `[Not attached. ${error.message}]` }];
          throw error;
        },
      )),
    );
  return { mentions, commit: () => workspace.commit() };
}
