import { expect, onTestFinished, test, vi } from 'vitest';
import { TextSearch } from '@/core/workspace/search/text-search';
import type { Workspace } from '@/core/workspace/workspace';
import { openTestDb } from '../../../support/database';

const entries = ['a', 'b', 'c'].map((name) => ({ name, kind: 'file', content: new File(['hit\n'], name) }));
const workspace = {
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
  const search = new TextSearch(12, keys);
  const first = await search.find(workspace, query);
  search.shrink(4);
  for (let again = 0; again < 2; again++) expect(await search.find(workspace, query)).toEqual(first);
  expect(reads.mock.contexts.map(({ size }: Blob) => size)).toEqual([12, 8]);
});

test('a long search of what is in memory lets its worker answer meanwhile', async () => {
  const search = new TextSearch(1000, keys);
  await search.find(workspace, query);

  let now = performance.now();
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => (now += 1000));
  onTestFinished(() => clock.mockRestore());
  const ping = vi.fn();
  setTimeout(ping);
  expect((await search.find(workspace, query)).total).toBe(3);
  expect(ping).toHaveBeenCalled();
});
