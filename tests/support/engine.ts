import { v7 as newId } from 'uuid';
import { expect, onTestFinished } from 'vitest';
import { catalogue, hooks } from '@/app/engine/catalogue';
import { runChat } from '@/core/agent/loop';
import type { Mode } from '@/core/chat/records';
import { openCalls, readSince, subjectOf } from '@/core/chat/transcript';
import { toMarkdown } from '@/core/documents/convert';
import { connectModels } from '@/core/models/connect';
import { sleep } from '@/core/models/waiting';
import { invoke } from '@/core/operations/invoke';
import type { InputOf, OperationName, ValueOf } from '@/core/operations/names';
import type { Operation, Runtime } from '@/core/operations/operation';
import { createKeyring } from '@/core/secrets/vault';
import { findInWorkspace } from '@/core/workspace/search/search';
import { FileIndex } from '@/core/workspace/search/file-index';
import { narrow } from '@/core/workspace/search/narrow';
import { findText } from '@/core/workspace/search/text-search';
import { openWorkspace } from '@/core/workspace/open';
import type { Db } from '@/store/db';
import { openTestDb } from './database';
import { scratchDirectory, TestFolder, type Files } from './folder';
import { localSandbox } from './local-sandbox';
import { call, say, startModelServer } from './model-server';
import { nodeDisk } from './node-disk';

export function createLocks(): Runtime['withLock'] {
  const tails = new Map<string, Promise<unknown>>();
  return (name, work) => {
    const result = (tails.get(name) ?? Promise.resolve()).then(work);
    tails.set(name, Promise.allSettled([result]));
    return result;
  };
}

export function interceptWrites(db: Db, beforeWrite: () => void) {
  db.use({
    stack: 'dbcore',
    create: (core) => ({
      ...core,
      table: (name) => {
        const table = core.table(name);
        const mutate: typeof table.mutate = (request) => {
          beforeWrite();
          return table.mutate(request);
        };
        return { ...table, mutate };
      },
    }),
  });
}

interface Options {
  files?: Files;
  mode?: Mode;
  /** Joins the real catalogue. */
  operations?: Operation[];
}

/** The production engine in Node: a real directory, a real HTTP model server, and IndexedDB in memory. */
export async function startEngine({ files = {}, mode = 'ask', operations = [] }: Options = {}) {
  const scratch = scratchDirectory();
  const model = await startModelServer();
  const db = openTestDb();
  onTestFinished(() => {
    db.close();
    model.close();
    scratch.remove();
    expect(model.faults).toEqual([]);
  });

  /** A test can move the clock, and make any write to the database or the disk throw. */
  const control = { clockAhead: 0, beforeWrite: () => {} };
  interceptWrites(db, () => control.beforeWrite());

  const keyring = createKeyring();
  const runtime: Runtime = {
    db,
    now: () => Date.now() + control.clockAhead,
    newId: () => newId(),
    withLock: createLocks(),
    openDisk: (folder) => nodeDisk(scratch.root, folder, () => control.beforeWrite()),
    catalogue: new Map([
      ...catalogue,
      ...operations.map((operation) => [operation.name, operation] as const),
    ]),
    callModel: connectModels(db, keyring),
    keyring,
    sleep,
    hooks,
    searcher: {
      findFiles: async (id, query) => findInWorkspace(await openWorkspace(runtime, id), query),
      findText: async (id, query) =>
        findText(new FileIndex(0, runtime), await openWorkspace(runtime, id), query),
      narrow: async (id, query) => narrow(new FileIndex(0, runtime), await openWorkspace(runtime, id), query),
      readAhead: () => {},
      giveWayTo: () => {},
    },
    sandbox: localSandbox(),
    readDocument: toMarkdown,
    broadcast: () => {},
    releaseReserve: async () => {},
  };

  const chatId = newId();

  /** Runs an operation as the user does. */
  async function user<Name extends OperationName>(name: Name, input: InputOf<Name>) {
    const caller = { kind: 'user', chatId } as const;
    const { value } = await invoke(runtime, {
      id: newId(),
      name,
      input,
      caller,
      signal: new AbortController().signal,
    });
    return value as ValueOf<Name>;
  }

  /** Makes a folder that Deskhand knows under `name`, with no grant. By default its id is its name. */
  async function addFolder(name: string, content: Files, id = name) {
    await db.folders.add({ id, name, handle: {}, updatedAt: 0 });
    return new TestFolder(`${scratch.root}/${id}`).write(content);
  }

  /** Runs the chat until it rests, and returns the state that it rests in. */
  async function run(id = chatId) {
    await runtime.withLock(`chat:${id}`, () => runChat(runtime, id));
    return (await db.runs.get(id))?.state;
  }

  async function send(text = 'Go on', id = chatId) {
    await user('send_message', { chat_id: id, text });
    return run(id);
  }

  /** Decides on the waiting calls, or on those at the given positions, and runs on. */
  async function decide(verdict: 'approve' | 'reject', positions?: number[]) {
    const waiting = (await openCalls(db, chatId)).filter(({ index }) => positions?.includes(index) ?? true);
    await user('decide_calls', {
      verdict,
      calls: waiting.map((open) => ({ id: open.id, subject: subjectOf(open) ?? '' })),
    });
    return run();
  }

  /** Has the model make one call, approves it if it asks, and returns what the model is told. */
  async function tool(name: string, input: object | string) {
    model.will(call(name, input), say('Done.'));
    if ((await send())?.status === 'waiting') await decide('approve');
    return model.results().at(-1) ?? '';
  }

  const steps = async (id = chatId) => readSince(db, (await db.chats.get(id))?.leafId ?? null, () => false);

  const folder = await addFolder('project', files);
  await user('save_provider', {
    base_url: model.baseUrl,
    api_key: 'sk-unit-0123456789',
    models: ['scripted'],
  });
  // A scripted error is then seen at once. Tests of retrying turn it on again.
  await user('update_model_settings', { retries: 0 });
  await user('grant_folder', { folder_id: 'project', scope: chatId, chat_id: chatId, writable: true });
  await user('update_chat', { chat_id: chatId, mode });
  return { runtime, db, model, folder, chatId, control, user, addFolder, run, send, decide, tool, steps };
}
