import { expect, test } from 'vitest';
import { openCalls, subjectOf } from '@/core/chat/transcript';
import { draftOf } from '@/core/workspace/draft/drafts';
import { startEngine } from '../../../support/engine';
import { play, START_FILES, type Collisions, type Player } from '../../../support/reference/play';

/** Add here each seed that finds a fault. */
const KEPT_SEEDS = [1, 2, 3, 89, 152, 177, 190, 213];

/** `DESKHAND_SEED` is one seed, or a range such as `1-500`. */
function seeds() {
  if (!process.env.DESKHAND_SEED) return KEPT_SEEDS;
  const [first = 0, last = first] = process.env.DESKHAND_SEED.split('-').map(Number);
  return Array.from({ length: last - first + 1 }, (_, at) => first + at);
}

async function throughOperations(): Promise<Player> {
  const { db, user, run, send, folder, model, chatId } = await startEngine({ files: START_FILES });
  const chat = { chat_id: chatId };
  const all = async () => ({ ...chat, files: await draftOf(db, chat.chat_id) });
  const messageOf = async (text: string) =>
    await db.entries
      .filter((one) => one.chatId === chat.chat_id && one.kind === 'user' && one.text === text)
      .first();

  async function takeBack(
    name: 'undo_turn' | 'redo_turn',
    which: object,
    { conflicts, overwrite }: Collisions,
  ) {
    const request = { ...chat, ...which, keep: [] as string[] };
    const asked: string[] = [];
    for (let found = (await user(name, request)).conflicts; found.length > 0;) {
      const paths = found.map(({ path }) => path);
      asked.push(...paths);
      if (!overwrite) request.keep.push(...paths);
      found = (await user(name, { ...request, overwrite: overwrite ? found : [] })).conflicts;
    }
    expect(asked.sort()).toEqual(conflicts.map((path) => `/project/${path}`).sort());
  }

  return {
    folder,
    model,
    rows: (table) => db.table(table).toArray(),
    chatId: () => chat.chat_id,
    async send(text, mode) {
      await user('update_chat', { ...chat, mode: mode as 'ask' });
      let state = await send(text, chat.chat_id);
      while (state?.status === 'waiting') {
        const calls = (await openCalls(db, chat.chat_id)).map((open) => ({
          id: open.id,
          subject: subjectOf(open) ?? '',
        }));
        await user('decide_calls', { verdict: 'approve', calls });
        state = await run(chat.chat_id);
      }
      expect(state).toEqual({ status: 'idle' });
    },
    async applyAll(succeeds) {
      const applying = user('apply_draft', await all());
      await (succeeds
        ? applying
        : expect(applying).rejects.toThrow(/changed on disk|no directory|still holds/));
    },
    discardAll: async () => user('discard_draft', await all()),
    async decideHunk(act, path, hunk) {
      const file = await db.drafts.get([chat.chat_id, `/project/${path}`]);
      await user(`${act}_hunk`, { ...chat, file, hunk });
    },
    bringBack: async () =>
      user('restore_discard', { ...chat, id: (await db.discards.toCollection().last()).id }),
    takeBack: async (act, text, collisions) =>
      takeBack(`${act}_turn`, { turn_id: (await messageOf(text)).id }, collisions),
    async rewind(text, what, collisions) {
      const { id, createdAt } = await messageOf(text);
      await user('rewind_chat', { ...chat, entry_id: id, messages: false, draft: true });
      await takeBack('undo_turn', { since: createdAt }, collisions).catch((error) => {
        if (error.code !== 'nothing_to_undo') throw error;
      });
      if (what === 'both') await user('rewind_chat', { ...chat, entry_id: id, messages: true, draft: false });
    },
    fork: async () => void (chat.chat_id = await user('fork_chat', chat)),
    open: async (id) => void (chat.chat_id = id),
    check: async (read, expected) => expect(await read()).toEqual(expected),
  };
}

test.each(seeds())('the disk, Changes and History follow the reference through seed %i', async (seed) => {
  expect((await play(await throughOperations(), seed, 30)).length).toBeGreaterThanOrEqual(30);
});
