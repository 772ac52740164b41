import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readSince } from '@/core/chat/transcript';
import { settle, startDevice, startPair } from '../../support/devices';
import { startEngine } from '../../support/engine';
import { recordsOf } from '../../support/records';

const CHATS = ['01900000-0000-7000-8000-00000000000a', '01900000-0000-7000-8000-00000000000b'];

test(
  'two devices that edit, purge and sync in any order converge, with no message lost',
  { timeout: 180_000 },
  async () => {
    const act = fc.record({
      what: fc.constantFrom('say', 'say', 'say', 'rename', 'pin', 'purge', 'sync', 'sync', 'sync'),
      device: fc.nat(1),
      chat: fc.constantFrom(...CHATS),
    });
    const property = fc.asyncProperty(
      fc.array(act, { minLength: 8, maxLength: 24, size: 'max' }),
      fc.integer({ min: -1, max: 1 }),
      async (acts, skew) => {
        const devices = await startPair();
        const [a, b] = devices;
        b.control.clockAhead = skew * 3_600_000;
        const owed = new Set<string>();
        for (const [index, { what, device, chat }] of acts.entries()) {
          const [here, there] = device === 0 ? [a, b] : [b, a];
          const exists = await here.db.chats.get(chat);
          if (what === 'say') owed.add(await here.say(chat, `message ${index}`));
          if (what === 'rename' && exists)
            await here.user('update_chat', { chat_id: chat, title: `title ${index}` });
          if (what === 'pin' && exists)
            await here.user('update_chat', { chat_id: chat, pinned: !exists.pinned });
          if (what === 'purge' && exists) for (const id of await here.purge(chat)) owed.delete(id);
          if (what === 'sync') await here.sync().then(() => here.upload(there));
        }
        await settle(a, b);

        const records = await recordsOf(a.db);
        expect(await recordsOf(b.db)).toEqual(records);
        expect(records.entries.map(({ id }) => id)).toEqual(expect.arrayContaining([...owed]));
        // Each can be reached: its chat and all its ancestors are there.
        for (const id of owed) {
          const [first] = await readSince(a.db, id, () => false);
          expect(first?.entry.parentId).toBeNull();
          expect(await a.db.chats.get(first.entry.chatId)).toBeDefined();
        }
      },
    );
    await fc.assert(property, {
      seed: 8,
      numRuns: Number(process.env.DESKHAND_RUNS ?? 20),
      endOnFailure: true,
    });
  },
);

test('a rename on one device and a message on the other both hold, and a purge reaches the other', async () => {
  const [a, b] = await startPair();
  const [chat = '', other = ''] = CHATS;
  await a.say(chat, 'first');
  await a.say(other, 'regrettable words');
  await settle(a, b);
  const leafId = await b.say(chat, 'second');
  await a.user('update_chat', { chat_id: chat, title: 'Renamed' });
  await b.purge(other);
  await settle(a, b);

  for (const { db, mirror } of [a, b]) {
    expect(await db.chats.bulkGet(CHATS)).toEqual([
      expect.objectContaining({ title: 'Renamed', leafId }),
      undefined,
    ]);
    expect(JSON.stringify(mirror.snapshot())).not.toContain('regrettable');
  }
  expect(b.mirror.read(`${b.own}/chats/Renamed ${chat}.md`)).toMatch(/## You\n\nfirst\n\n## You\n\nsecond/);
});

test('an erased idea leaves the files of both devices', async () => {
  const [a, b] = await startPair();
  await a.user('create_idea', { title: 'regrettable plan' });
  await settle(a, b);
  expect(JSON.stringify(b.mirror.snapshot())).toContain('regrettable');
  const [{ id }] = await b.db.ideas.toArray();
  await b.user('delete_idea', { id });
  await b.user('purge_trash', { items: [{ kind: 'idea', id }] });
  await settle(a, b);
  for (const { mirror } of [a, b]) expect(JSON.stringify(mirror.snapshot())).not.toContain('regrettable');
});

test('a half-written file or attachment is reported and skipped, and taken once it is whole', async () => {
  const [a, b] = [await startDevice('a'), await startDevice('b')];
  await a.tool('write_file', { path: 'a.txt', content: 'attached' });
  await Promise.all([a.connect(), b.connect()]);
  for (const directory of ['records', 'attachments']) {
    a.upload(b);
    const [name = ''] = fs.readdirSync(b.mirror.path(`${a.own}/${directory}`));
    const file = path.join(b.mirror.path(a.own), directory, name);
    fs.truncateSync(file, Math.floor(fs.statSync(file).size / 2));
    expect((await b.sync())?.skipped).toMatchObject([{ failure: { code: 'damaged_file' } }]);
    expect(await b.db.entries.count()).toBe(0);
  }
  await settle(a, b);
  expect((await b.sync())?.skipped).toEqual([]);
  expect(await recordsOf(b.db)).toEqual(await recordsOf(a.db));
});

test('only changes are written, many small files are folded, and an emptied folder is filled again', async () => {
  const [a, b] = await startPair();
  const files = () => fs.readdirSync(a.mirror.path(`${a.own}/records`));
  const before = a.mirror.snapshot();
  await a.sync();
  expect(a.mirror.snapshot()).toEqual(before);
  for (let number = 0; number < 55; number++) await a.say(CHATS[0], `message ${number}`).then(() => a.sync());
  expect(files().length).toBeLessThan(10);

  fs.rmSync(a.mirror.path(a.own), { recursive: true });
  await settle(a, b);
  expect(await b.db.entries.count()).toBe(55);
});

test('a mirror inside a granted folder is out of the agent’s reach', async () => {
  const { tool } = await startEngine({ files: { 'copy/deskhand-mirror-1/records/1.jsonl': 'history' } });
  expect(await tool('search_files', { pattern: 'history' })).toMatch(/^\[No matches.]/);
  expect(await tool('write_file', { path: 'copy/Deskhand-Mirror-2/records/1.jsonl', content: '' })).toContain(
    'Refused',
  );
});
