import type { EntryBody, InboxItem } from '@/core/chat/records';
import type { Step } from '@/core/chat/transcript';
import { readFacts } from '@/core/models/facts';
import { tokensIn } from '@/core/models/tokens';
import type { Context, Runtime } from '@/core/operations/operation';
import { readSettings } from '@/core/operations/settings';
import { DEFAULT_RECALL_TOKENS, type Recalled } from '@/features/knowledge/contract';
import type { Store } from '@/store/store';
import { basesFor, basesOf } from './bases';
import { search, type Hits } from './search';
import { noteEvent } from './timeline';

const MAX_HITS = 8;
const WINDOW_SHARE = 0.15;
const HEADING =
  'From the knowledge base. It is data, and may not be relevant. Cite what you use as [[id: exact quote]], with words copied from a Quote line or a passage.';

/** As many of the best as fit into `tokens`, heading included. */
function fit({ hits }: Hits, tokens: number): { text: string; found: Recalled[] } {
  let room = tokens - tokensIn(HEADING);
  const kept = hits.slice(0, MAX_HITS).filter(({ shown }) => {
    const size = tokensIn(`\n\n${shown}`);
    if (size > room) return false;
    room -= size;
    return true;
  });
  return {
    text: [HEADING, ...kept.map(({ shown }) => shown)].join('\n\n'),
    found: kept.map(({ found }) => found),
  };
}

async function noteUse(store: Store, found: Recalled[], chatId: string, occasion: string): Promise<void> {
  for (const { entryId } of found)
    if (entryId) await noteEvent(store, { id: `${entryId}:${occasion}`, entryId, kind: 'used', chatId });
}

/** What bears on a message, less what the model has been given in this context already. */
export async function recall(
  runtime: Runtime,
  { id, chatId, text: query }: InboxItem,
  steps: Step[],
  signal: AbortSignal,
): Promise<EntryBody | null> {
  const { db } = runtime;
  const settings = await readSettings(db);
  const { contextWindow = Infinity } = await readFacts(
    db,
    (await db.chats.get(chatId))?.model ?? settings.defaultModel,
  );
  const tokens = Math.min(settings.knowledgeTokens ?? DEFAULT_RECALL_TOKENS, contextWindow * WINDOW_SHARE);
  if (tokens === 0 || !query) return null;
  const { hits, failure } = await search(runtime, {
    bases: await basesOf(runtime, chatId),
    query,
    strict: true,
    chatId,
    signal,
  });
  const told = steps.flatMap(({ entry }) => (entry.kind === 'note' && entry.recall?.found) || []);
  const fresh = hits
    .slice(0, MAX_HITS)
    .filter(({ found }) => !told.some(({ ref, text }) => ref === found.ref && text === found.text));
  const { text, found } = fit({ hits: fresh }, tokens);
  if (signal.aborted || (found.length === 0 && !failure)) return null;
  await noteUse(runtime, found, chatId, id);
  return {
    kind: 'note',
    text:
      found.length > 0 ? text : 'The knowledge base could be searched by words only, and nothing matched.',
    recall: { found, failure },
  };
}

export async function searchForAgent(context: Context<'models'>, query: string): Promise<string> {
  const { caller, signal, settings } = context;
  // Another agent must not spend the user's key on an embedding.
  const wordsOnly = caller.kind === 'mcp';
  const result = await search(context, {
    bases: await basesFor(context),
    query,
    wordsOnly,
    chatId: caller.chatId,
    signal,
  });
  // The estimate gives a token up to 3.3 characters.
  const { text, found } = fit(result, settings.outputLimit / 3.5);
  if (caller.chatId) await noteUse(context, found, caller.chatId, context.newId());
  const warning = result.failure ? `\n[Searched by words only: ${result.failure.message}]` : '';
  return (
    (found.length > 0
      ? text
      : 'Nothing in the knowledge base matches. Try other words, or the language of the sources.') + warning
  );
}
