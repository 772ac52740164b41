import { fromBase64 } from '@exodus/bytes/base64.js';
import { decodeText } from '@/base/text';
import type { Searchable } from '@/features/search/contract';
import type { StoredSkill } from './contract';

function textOfFile({ path, data }: StoredSkill['files'][number]): string {
  const bytes = fromBase64(data).slice();
  return bytes.includes(0) ? path : `${path}\n${decodeText(bytes)}`;
}

export const skillText: Searchable<StoredSkill> = {
  kind: 'skill',
  table: 'skills',
  rowsAtOnce: 10,
  textOf: ({ name, files }) => [name, ...files.map(textOfFile)].join('\n\n'),
  shownOf: ({ name }) => name,
  timeOf: ({ updatedAt }) => updatedAt,
  describe: async (_db, { name }) => ({ title: `/${name}`, route: '/settings/skills' }),
};
