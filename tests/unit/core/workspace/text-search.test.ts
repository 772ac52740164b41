import { expect, onTestFinished, test, vi } from 'vitest';
import { FileIndex } from '@/core/workspace/search/file-index';
import { findText } from '@/core/workspace/search/text-search';
import type { Workspace } from '@/core/workspace/workspace';
import { openTestDb } from '../../../support/database';

const entries = ['a', 'b', 'c'].map((name) => ({ name, kind: 'file', content: new File(['hit\n'], name) }));
const workspace = {
  mounts: [],
  isSecret: () => false,
  statTrue: async () => ({ kind: 'directory' }),
  openTrue: async () => entries,
  revision: async () => 'unchanged',
} as unknown as Workspace;
const keys = { db: openTestDb() };
const query = { root: '/project', pattern: 'hit', ignoreCase: false, limit: 10 };

test('what a search has let go is read again, and then kept again', async () => {
  const reads = vi.spyOn(Blob.prototype, 'arrayBuffer');
  onTestFinished(() => reads.mockRestore());
  const index = new FileIndex(12, keys);
  const first = await findText(index, workspace, query);
  index.texts.shrink(4);
  for (let again = 0; again < 2; again++) expect(await findText(index, workspace, query)).toEqual(first);
  expect(reads.mock.contexts.map(({ size }: Blob) => size)).toEqual([12, 8]);
});

test('a long search of what is in memory lets its worker answer meanwhile', async () => {
  const index = new FileIndex(1000, keys);
  await findText(index, workspace, query);

  let now = performance.now();
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => (now += 1000));
  onTestFinished(() => clock.mockRestore());
  const ping = vi.fn();
  setTimeout(ping);
  expect((await findText(index, workspace, query)).total).toBe(3);
  expect(ping).toHaveBeenCalled();
});

test('a secret that becomes known later cannot be matched in a text that was read before', async () => {
  const db = openTestDb();
  const index = new FileIndex(1000, { db });
  const token = 'walnut-Q7f3k9ZpX2mB';
  const files = [{ name: 'a', kind: 'file', content: new File([`use ${token} here\n`], 'a') }];
  const holder = Object.assign(Object.create(workspace), { openTrue: async () => files });
  const count = async (pattern: string) => (await findText(index, holder, { ...query, pattern })).total;
  expect(await count('Q7f3')).toBe(1);
  await db.tokens.put({ token, placeholder: 'PLACEHOLDER_1' });
  expect([await count('Q7f3'), await count('PLACEHOLDER_1')]).toEqual([0, 1]);
});
