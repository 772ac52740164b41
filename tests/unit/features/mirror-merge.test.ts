import fs from 'node:fs';
import { expect, test } from 'vitest';
import { settle, startDevice, startPair, tracesOn } from '../../support/devices';
import { TestFolder } from '../../support/folder';
import { recordsOf } from '../../support/records';
import { skillWith } from '../../support/skills';
import { githubToken, PLACEHOLDER } from '../../support/tokens';

const remember = (device, text: string) => device.user('save_memory', { project_id: null, title: '', text });
const found = async (device, pattern: RegExp) =>
  (await tracesOn(device)).filter((text) => pattern.test(text));

test.each(['pending', 'discarded'])(
  'a %s proposal in a new profile leaves the mirror’s memory and settings whole',
  async (state) => {
    const [a, b] = [await startDevice('a'), await startDevice('b')];
    await remember(a, 'Likes pears.');
    await a.user('update_settings', { instructions: 'Be brief.' });
    await a.connect();
    a.upload(b);
    await b.tool('use_tool', { name: 'propose_memory', input: { text: 'Uses tabs.' } });
    if (state === 'discarded') await b.db.memories.clear();
    await b.user('update_settings', { instructions: '' });
    await b.connect();
    await settle(a, b);
    for (const { db } of [a, b]) {
      const [{ text, proposal }] = await db.memories.toArray();
      expect([text, proposal?.text]).toEqual([
        'Likes pears.',
        state === 'pending' ? 'Likes pears.\nUses tabs.' : undefined,
      ]);
      expect((await db.settings.get('instructions'))?.value).toBe('Be brief.');
    }
  },
);

test('different text in one memory, skill or workflow survives, and an edit that has seen the other replaces it', async () => {
  const [a, b] = await startPair();
  const flow = (prompt: string) => ({
    name: 'Flow',
    nodes: [{ id: 'one', type: 'agent', prompt }],
    edges: [],
  });
  const { id } = await a.user('save_workflow', flow('Start.'));
  await a.user('save_skill', skillWith('Start.'));
  async function write(device, text: string) {
    await remember(device, text);
    await device.user('save_skill', { ...skillWith(text), replaces: 'greet' });
    await device.user('save_workflow', { id, ...flow(text) });
  }
  async function texts() {
    await settle(a, b);
    const { memories, skills, workflows } = await recordsOf(a.db);
    expect(await recordsOf(b.db)).toMatchObject({ memories, skills, workflows });
    return [
      memories.flatMap(({ text }) => text.split('\n')).sort(),
      skills.map(({ files }) => atob(files[1].data)).sort(),
      workflows.map(({ nodes }) => nodes[0].prompt).sort(),
    ];
  }
  await settle(a, b);
  await write(a, 'First.');
  await settle(a, b);
  b.control.clockAhead = -3_600_000;
  await write(b, 'Second.');
  expect(await texts()).toEqual([['Second.'], ['Second.'], ['Second.']]);

  await write(a, 'Apples.');
  await write(b, 'Pears.');
  // Each makes the join for itself.
  await Promise.all([a.sync(), b.sync()]);
  a.upload(b);
  b.upload(a);
  await Promise.all([a.sync(), b.sync()]);
  expect(await texts()).toEqual(Array.from({ length: 3 }, () => ['Apples.', 'Pears.']));
  expect(new Set((await a.db.skills.toArray()).map(({ name }) => name)).size).toBe(2);
});

test('a deletion takes only the text that it has seen, and that text does not come back', async () => {
  const [a, b] = await startPair();
  await remember(a, 'Regrettable.');
  await settle(a, b);
  await remember(b, 'Edited meanwhile.');
  await remember(a, '');
  await settle(a, b);
  expect(await a.db.memories.toArray()).toMatchObject([{ text: 'Edited meanwhile.' }]);

  await remember(a, '');
  await remember(a, 'Anew.');
  await settle(a, b);
  expect(await b.db.memories.toArray()).toMatchObject([{ text: 'Anew.' }]);
  await remember(b, '');
  await settle(b, a);
  for (const device of [a, b]) expect(await found(device, /Regrettable|meanwhile|Anew/)).toEqual([]);
});

test('a folder in browser storage follows both devices, keeps both sides of a conflict, and keeps its secret', async () => {
  const [a, b] = await startPair();
  const token = githubToken();
  const given = {
    'a.txt': 'a',
    'old/b.txt': 'b',
    'c.txt': 'c',
    kind: 'file',
    'key.py': `KEY = "${token}"\n`,
    '.env': 'A=1',
  };
  const files = Object.entries(given).map(([path, text]) => ({ path, content: new Blob([text]) }));
  const id = await a.user('import_folder', { name: 'orchard', files });
  const [onA, onB] = [a, b].map(({ folder }) => new TestFolder(folder.path(`../${id}`)));
  await settle(a, b);
  expect(onB.read('key.py')).toMatch(PLACEHOLDER);

  for (const name of ['old', 'c.txt', 'kind']) fs.rmSync(onA.path(name), { recursive: true });
  onA.write({ 'a.txt': 'from a', 'kind/inner.txt': 'inner' });
  onB.write({
    'a.txt': 'from b',
    'c.txt': 'edited',
    kind: 'edited file',
    'key.py': `${onB.read('key.py')}more = 1\n`,
  });
  await settle(a, b);
  const { '.env': secret, 'key.py': key, ...rest } = onA.snapshot();
  expect([secret, key]).toEqual(['A=1', `KEY = "${token}"\nmore = 1\n`]);
  expect(Object.values(rest).map(String).sort()).toEqual([
    'edited',
    'edited file',
    'from a',
    'from b',
    'inner',
  ]);
  expect(Object.keys(rest)).toContainEqual(expect.stringMatching(/^a\.conflict-\w{6}\.txt$/));
  expect(onB.snapshot()).toEqual({ ...rest, 'key.py': expect.stringMatching(PLACEHOLDER) });
  expect([onA.has('old'), onB.has('old')]).toEqual([false, false]);
  expect(JSON.stringify(a.mirror.snapshot())).not.toContain(token);

  // An erasure that has not seen an edit is called off.
  onB.write({ 'new.txt': 'unseen' });
  await a.user('forget_folder', { folder_id: id });
  await settle(a, b);
  expect([onA.read('new.txt'), onA.read('kind/inner.txt')]).toEqual(['unseen', 'inner']);
});

test('an erased chat leaves no file, token or file name, also in the directory of a profile that is gone', async () => {
  const [a, b] = [await startDevice('a'), await startDevice('b')];
  const { chatId } = a;
  const token = githubToken();
  await a.tool('write_file', { path: 'regrettable.txt', content: 'one' });
  a.folder.write({ 'regrettable.txt': 'regrettable edit' });
  expect((await a.user('undo_turn', { chat_id: chatId })).conflicts).toHaveLength(1);
  await a.user('send_message', { chat_id: chatId, text: `Use ${token}` });
  await a.db.runs.clear();
  expect(await a.db.tokens.count()).toBe(1);
  await a.connect();
  a.upload(b);
  await b.connect();
  expect(await found(b, /regrettable edit/)).not.toEqual([]);

  await b.user('delete_chat', { chat_id: chatId });
  await b.user('purge_trash', { items: [{ kind: 'chat', id: chatId }] });
  await b.sync();
  expect(await found(b, /regrettable/)).toEqual([]);
  b.upload(a);
  await a.sync();
  expect(await found(a, new RegExp(`regrettable|${token}`))).toEqual([]);

  const fresh = await startDevice('c');
  fs.cpSync(b.mirror.root, fresh.mirror.root, { recursive: true });
  await fresh.connect();
  expect((await fresh.sync())?.skipped).toEqual([]);
});

test('an erased project that came from an idea leaves neither its name nor its tasks in Audit', async () => {
  const [a, b] = await startPair();
  const idea = await a.user('create_idea', { title: 'Gift cards' });
  const { project } = await a.user('promote_idea', {
    id: idea.id,
    name: 'Regrettable shop',
    tasks: ['Regrettable task'],
  });
  await a.user('create_task', { title: 'Regrettable chore', project_id: project.id });
  await settle(a, b);
  await a.user('delete_project', { id: project.id });
  await a.user('purge_trash', { items: [{ kind: 'project', id: project.id }] });
  await settle(a, b);
  for (const device of [a, b]) expect(await found(device, /Regrettable/)).toEqual([]);
});

test('an erased note leaves its title nowhere, also when format 1 wrote it and its deletion', async () => {
  const [a, b] = await startPair();
  const note = (title: string) => ({
    id: `all:${title}`,
    projectId: null,
    title,
    text: 'Text.',
    updatedAt: 5,
  });
  const write = (name: string, ...lines: object[]) => {
    const header = { format: 'deskhand-records', version: 1, count: lines.length };
    const text = [header, ...lines].map((line) => `${JSON.stringify(line)}\n`).join('');
    a.mirror.write({ [`deskhand-mirror-old/records/${name}.jsonl`]: text });
  };
  const notes = ['regrettable one', 'regrettable two', 'kept'].map(note);
  write('1', ...notes.map((value) => ({ table: 'memories', key: value.id, at: 5, value })));
  await a.user('save_memory', { project_id: null, title: 'Regrettable three', text: 'Text.' });
  await settle(a, b);
  expect(await a.db.memories.count()).toBe(4);

  write('2', { table: 'memories', key: 'all:regrettable one', at: 6 });
  for (const title of ['regrettable two', 'Regrettable three'])
    await a.user('save_memory', { project_id: null, title, text: '' });
  await settle(a, b);
  expect(await a.db.memories.toArray()).toMatchObject([{ title: 'kept' }]);
  for (const device of [a, b]) expect(await found(device, /regrettable/i)).toEqual([]);
});
