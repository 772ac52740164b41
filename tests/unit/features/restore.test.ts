import { unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { openCalls, subjectOf } from '@/core/chat/transcript';
import { runJobs } from '@/features/knowledge/engine/jobs';
import { startEngine } from '../../support/engine';
import { TestFolder } from '../../support/folder';
import { HANDBOOK, honest } from '../../support/knowledge';
import { call, say } from '../../support/model-server';
import { recordsOf } from '../../support/records';
import { skillWith } from '../../support/skills';
import { githubToken, PLACEHOLDER } from '../../support/tokens';

async function restoreFrom(source, target) {
  const tally = await target.user('import_backup', { file: await source.user('export_backup', {}) });
  const held = await target.db.held.toArray();
  return { tally, held, restoreAll: () => target.user('restore_held', { ids: held.map(({ id }) => id) }) };
}

async function startEmpty() {
  const engine = await startEngine();
  await Promise.all(engine.db.tables.map((table) => table.clear()));
  return engine;
}

test('what would instruct the agent or contact a host waits, and one act gives all of it back', async () => {
  const source = await startEngine();
  const { user, db, model } = source;
  await user('save_memory', { project_id: null, title: '', text: 'Likes pears.' });
  await source.tool('use_tool', { name: 'propose_memory', input: { text: 'Likes pears.\nAnd tabs.' } });
  await user('save_skill', skillWith('Say hello.'));
  await user('update_settings', { instructions: 'Be brief.' });
  await user('set_policy', { name: 'search_history', policy: 'allow' });
  await user('update_chat', { chat_id: source.chatId, mode: 'auto', title: 'Pears' });
  await db.settings.put({ key: 'webReader', value: 'https://reader.example/', updatedAt: 1 });
  await db.mcpServers.put({
    id: 'docs',
    name: 'docs',
    url: `${model.origin}/mcp`,
    enabled: true,
    tools: [],
    updatedAt: 1,
  });
  const baseId = await user('create_knowledge_base', { name: 'Ops' });
  const sourceId = await user('add_source', { base_id: baseId, name: 'handbook.md', content: HANDBOOK });
  model.always(honest);
  await user('start_knowledge_job', { source_id: sourceId });
  await runJobs(source.runtime);
  const [approved, rejected] = await db.knowledge.toCollection().primaryKeys();
  await user('review_knowledge', { ids: [approved], status: 'approved' });
  await user('review_knowledge', { ids: [rejected], status: 'rejected' });
  await db.bases.update(baseId, { embeddingModel: { providerId: 'p', model: 'embedder' } });

  const target = await startEmpty();
  const { held, tally, restoreAll } = await restoreFrom(source, target);
  expect(held.map(({ effect, table }) => `${effect} ${table}`).sort()).toEqual([
    'contacts bases',
    'contacts mcpServers',
    'contacts providers',
    'contacts settings',
    'instructs knowledge',
    'instructs memories',
    'instructs settings',
    'instructs skills',
    'permits chats',
    'permits settings',
  ]);
  expect(tally.held).toBe(10);
  expect(await recordsOf(target.db)).toMatchObject({
    memories: [],
    skills: [{ enabled: false }],
    mcpServers: [{ enabled: false }],
    bases: [{ embeddingModel: null }],
    knowledgeJobs: [{ state: 'done' }],
  });
  expect((await target.db.knowledge.get(approved))?.status).toBe('draft');

  await restoreAll();
  expect(await recordsOf(target.db)).toEqual(await recordsOf(db));
  expect((await restoreFrom(source, target)).held).toEqual([]);
});

test('what was left out is offered again, and restoring keeps what the user has written since', async () => {
  const [source, target] = [await startEngine(), await startEmpty()];
  await source.user('save_memory', { project_id: null, title: '', text: 'From the backup.' });
  await source.user('save_skill', skillWith('Say hello.'));
  const first = await restoreFrom(source, target);
  await target.user('dismiss_held', { ids: first.held.map(({ id }) => id) });

  const second = await restoreFrom(source, target);
  expect(second.held.map(({ record }) => record).sort()).toEqual(
    first.held.map(({ record }) => record).sort(),
  );
  await target.user('save_memory', { project_id: null, title: '', text: 'Written here.' });
  await target.user('save_skill', { ...skillWith('Say goodbye.'), replaces: 'greet' });
  await second.restoreAll();
  expect(await target.db.memories.toArray()).toMatchObject([{ text: 'From the backup.\nWritten here.' }]);
  expect(atob((await target.db.skills.toArray())[0].files[1].data)).toBe('Say goodbye.');
});

test('a folder in browser storage comes back without its secrets, and a later backup changes it only when asked', async () => {
  const [source, target] = [await startEngine(), await startEmpty()];
  const token = githubToken();
  const given = {
    'src/a.txt': 'pear',
    '.env': 'PASSWORD=hunter2hunter2',
    'config.py': `KEY = "${token}"\n`,
    '.git/HEAD': 'ref',
  };
  const files = Object.entries(given).map(([path, text]) => ({ path, content: new Blob([text]) }));
  const id = await source.user('import_folder', { name: 'orchard', files });
  await target.addFolder('orchard', {});
  const [there, here] = [source, target].map(({ folder }) => new TestFolder(folder.path(`../${id}`)));

  const zipped = unzipSync(new Uint8Array(await (await source.user('export_backup', {})).arrayBuffer()));
  expect(Buffer.concat(Object.values(zipped)).toString()).not.toMatch(new RegExp(`${token}|hunter2`));
  await restoreFrom(source, target);
  expect(here.snapshot()).toEqual({ 'src/a.txt': 'pear', 'config.py': expect.stringMatching(PLACEHOLDER) });
  expect(await target.db.folders.get(id)).toMatchObject({ name: 'orchard-2', handle: null });
  expect(await target.db.grants.count()).toBe(0);

  there.write({ 'src/a.txt': 'quince' });
  const { held, restoreAll } = await restoreFrom(source, target);
  expect(held).toContainEqual(expect.objectContaining({ effect: 'writes', text: '~ src/a.txt' }));
  expect(here.read('src/a.txt')).toBe('pear');
  here.write({ 'b.txt': 'mine' });
  await restoreAll();
  expect([here.read('src/a.txt'), here.read('b.txt')]).toEqual(['quince', 'mine']);
});

/** The source's chat in another profile, which has a copy of its folder and has granted it. */
async function carryOn(source, files) {
  const target = await startEngine({ files });
  await restoreFrom(source, target);
  await target.user('grant_folder', {
    folder_id: 'project',
    scope: source.chatId,
    chat_id: source.chatId,
    writable: true,
  });
  await target.db.chats.update(source.chatId, { model: null });
  return target;
}

test('an undo in a chat from a backup writes nothing until its diff has been shown', async () => {
  const source = await startEngine({ files: { 'a.txt': 'old' } });
  await source.tool('write_file', { path: 'a.txt', content: 'new' });
  const { user, folder } = await carryOn(source, { 'a.txt': 'new' });
  const request = { chat_id: source.chatId };
  const { unseen } = await user('undo_turn', request);
  expect(unseen).toMatchObject([{ path: '/project/a.txt' }]);
  await user('undo_turn', { ...request, seen: [{ ...unseen[0], after: null }] });
  expect(folder.read('a.txt')).toBe('new');
  expect(await user('undo_turn', { ...request, seen: unseen })).toMatchObject({ unseen: [] });
  expect(folder.read('a.txt')).toBe('old');
  await user('redo_turn', request);
  expect(folder.read('a.txt')).toBe('new');
});

test.each(['approve', 'reject'])(
  'after the user’s “%s” on a waiting card in a restored chat, the run goes on',
  async (verdict) => {
    const source = await startEngine();
    source.model.will(call('write_file', { path: 'a.txt', content: 'x' }));
    await source.send();
    const { user, db, model, run, folder, steps } = await carryOn(source, {});
    const calls = (await openCalls(db, source.chatId)).map((open) => ({
      id: open.id,
      subject: subjectOf(open),
    }));
    model.will(say('Carried on.'));
    await user('decide_calls', { calls, verdict });
    expect(await run(source.chatId)).toEqual({ status: 'idle' });
    expect(folder.has('a.txt')).toBe(verdict === 'approve');
    expect((await steps(source.chatId)).at(-1)?.entry).toMatchObject({ text: 'Carried on.' });
  },
);

test('approving a sub-agent’s card in a restored chat lets it report, and its parent go on', async () => {
  const source = await startEngine();
  source.model.will(
    call('delegate', { task: 'Write it' }),
    call('write_file', { path: 'a.txt', content: 'x' }),
  );
  const parentRun = source.send();
  await expect.poll(() => source.db.chats.count(), { timeout: 20_000 }).toBe(2);
  const [childId] = await source.db.chats.where({ parentId: source.chatId }).primaryKeys();
  await source.run(childId);
  const { user, db, model, run, folder, steps } = await carryOn(source, {});
  await source.user('stop_run', { chat_id: source.chatId });
  await parentRun;

  await db.chats.update(childId, { model: null });
  const calls = (await openCalls(db, childId)).map((open) => ({ id: open.id, subject: subjectOf(open) }));
  model.will(say('Written.'), say('Carried on.'));
  await user('decide_calls', { calls, verdict: 'approve' });
  await Promise.all([run(source.chatId), run(childId)]);
  expect([folder.read('a.txt'), model.results().at(-1)]).toEqual(['x', 'Written.']);
  expect((await steps(source.chatId)).at(-1)?.entry).toMatchObject({ text: 'Carried on.' });
});

test('a fork keeps the files of a loaded skill, also after its source is erased', async () => {
  const { user, tool, send, model, chatId } = await startEngine();
  await user('save_skill', skillWith('Say hello.'));
  await tool('load_skill', { name: 'greet' });
  const forkId = await user('fork_chat', { chat_id: chatId });
  await user('delete_chat', { chat_id: chatId });
  await user('purge_trash', { items: [{ kind: 'chat', id: chatId }] });
  model.will(call('read_file', { path: '/.skills/greet/words.txt' }), say('Read.'));
  await send('Read it', forkId);
  expect(model.results().at(-1)).toContain('Say hello.');
});
