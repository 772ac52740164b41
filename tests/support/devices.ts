import fs from 'node:fs';
import { expect } from 'vitest';
import { appendEntry } from '@/core/agent/entries';
import { saveChat } from '@/core/chat/chats';
import { setMirror, syncMirror } from '@/features/backup/engine/mirror';
import { atomically } from '@/store/db';
import { readDevice } from '@/store/device-records';
import { startEngine } from './engine';
import { TestFolder } from './folder';

/** An engine with its own copy of a mirror folder. */
export async function startDevice(deviceId: string, files = {}) {
  const engine = await startEngine({ files });
  const { runtime, db } = engine;
  const mirror = new TestFolder(engine.folder.path('../mirror'));
  const own = `deskhand-mirror-${deviceId}`;
  return {
    ...engine,
    mirror,
    own,
    connect: () => setMirror(runtime, { name: 'mirror', handle: {}, deviceId }),
    async sync() {
      await syncMirror(runtime);
      const status = await readDevice(db, 'mirrorStatus');
      expect(status?.failure).toBeUndefined();
      return status;
    },
    /** As a file-sync service does: this device's directory replaces its copy on the other machine. */
    upload(other: { mirror: TestFolder }) {
      fs.rmSync(other.mirror.path(own), { recursive: true, force: true });
      if (mirror.has(own)) fs.cpSync(mirror.path(own), other.mirror.path(own), { recursive: true });
    },
    say: (chatId: string, text: string) =>
      atomically(db, async () => {
        if (!(await db.chats.get(chatId))) await saveChat(runtime, chatId, { title: 'Chat' });
        return (await appendEntry(runtime, { chatId, turnId: 'turn' }, { kind: 'user', text })).id;
      }),
    purge: (chatId: string) =>
      atomically(db, async () => {
        const ids = await db.entries.filter((entry) => entry.chatId === chatId).primaryKeys();
        await db.entries.bulkDelete(ids);
        await db.chats.where({ id: chatId }).delete();
        return ids;
      }),
  };
}

type Device = Awaited<ReturnType<typeof startDevice>>;

export async function settle(a: Device, b: Device) {
  for (let round = 0; round < 3; round++) {
    for (const [from, to] of [
      [a, b],
      [b, a],
    ] as const) {
      await from.sync();
      from.upload(to);
    }
  }
  await a.sync();
}

export async function startPair() {
  const [a, b] = [await startDevice('a'), await startDevice('b')];
  await Promise.all([a.connect(), b.connect()]);
  return [a, b] as const;
}

/** All that a device has stored and all that its mirror holds, as text to search. */
export async function tracesOn({ db, mirror }: Device, except: string[] = []) {
  const readable = (_key: string, value) =>
    value instanceof Uint8Array ? new TextDecoder().decode(value) : value;
  const tables = db.tables.filter(({ name }) => !except.includes(name));
  const rows = await Promise.all(
    tables.map(async (table) =>
      (await table.toArray()).map((row) => `${table.name} ${JSON.stringify(row, readable)}`),
    ),
  );
  const files = Object.entries(mirror.snapshot()).flatMap(([name, text]) =>
    String(text)
      .split('\n')
      .map((line) => `${name} ${line}`),
  );
  return [
    ...rows.flat(),
    ...files.filter((line) => !except.some((name) => line.includes(`"table":"${name}"`))),
  ];
}
