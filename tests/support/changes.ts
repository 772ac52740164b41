import { draftOf } from '@/core/workspace/draft/drafts';
import { reportOf, standingOf } from '@/core/workspace/journal/standing';
import { startEngine } from './engine';
import { call, say } from './model-server';

/** The engine, with what a user does to a chat's draft and history. */
export async function startChanges(options: Parameters<typeof startEngine>[0]) {
  const engine = await startEngine(options);
  const { db, chatId, user, model } = engine;
  const chat = { chat_id: chatId };
  const draft = (id = chatId) => draftOf(db, id);
  const messages = async (id = chatId) =>
    (await engine.steps(id)).map(({ entry }) => entry).filter(({ kind }) => kind === 'user');
  return {
    ...engine,
    chat,
    draft,
    messages,
    sh: (command: string) => engine.tool('run_command', { command }),
    write: (path: string, content: string) => engine.tool('write_file', { path, content }),
    applyAll: async () => user('apply_draft', { ...chat, files: await draft() }),
    undo: (more = {}) => user('undo_turn', { ...chat, ...more }),
    redo: (more = {}) => user('redo_turn', { ...chat, ...more }),

    /** The lines of History, over all turns. */
    history: async (id = chatId) =>
      reportOf(await standingOf(db, id)).map(({ fate, names }) => `${fate}: ${names.toSorted().join(', ')}`),

    /** Has the model make a call, and returns what its card proposes. */
    card: async (name: string, input: object) => {
      model.will(call(name, input), say('Done.'));
      await engine.send();
      const { state } = (await engine.steps()).at(-1)?.calls[0] ?? {};
      return state?.status === 'staged' && state.ask ? state.proposal : [];
    },

    /** "Rewind both", at the message of this position. */
    rewind: async (position: number) => {
      const { id = '', createdAt } = (await messages())[position] ?? {};
      await user('rewind_chat', { ...chat, entry_id: id, messages: false, draft: true });
      await user('undo_turn', { ...chat, since: createdAt }).catch((error) => {
        if (error.code !== 'nothing_to_undo') throw error;
      });
      await user('rewind_chat', { ...chat, entry_id: id, messages: true, draft: false });
    },

    /** All that the model is told in its next request. */
    told: async (id = chatId) => {
      model.will(say('Noted.'));
      await engine.send('And now?', id);
      return JSON.stringify(model.requests.at(-1)?.messages);
    },
  };
}
