import type { Searchable } from '@/features/search/contract';
import type { RowOf } from '@/store/table';

export const settingText: Searchable<RowOf<'settings'>> = {
  kind: 'setting',
  table: 'settings',
  textOf: ({ key, value }) => (['instructions', 'secretPatterns'].includes(key) ? String(value) : ''),
  shownOf: () => '',
  timeOf: ({ updatedAt }) => updatedAt,
  describe: async () => ({ title: '', route: '/settings/general' }),
};

export const providerText: Searchable<RowOf<'providers'>> = {
  kind: 'setting',
  table: 'providers',
  textOf: ({ name, models }) => [name, ...models.map(({ id }) => id)].join('\n'),
  timeOf: ({ updatedAt }) => updatedAt,
  describe: async (_db, { name }) => ({ title: name, route: '/settings/providers' }),
};

export const folderText: Searchable<RowOf<'folders'>> = {
  kind: 'setting',
  table: 'folders',
  textOf: ({ name }) => name,
  timeOf: ({ updatedAt }) => updatedAt,
  describe: async (_db, { name }) => ({ title: name, route: '/settings/folders' }),
};
