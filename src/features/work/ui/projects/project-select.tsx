import { useLiveQuery } from 'dexie-react-hooks';
import type { ReactElement } from 'react';
import { liveProjects, type ProjectSelectProps } from '@/features/work/contract';
import { db } from '@/kit/db';
import { Select } from '@/kit/field';
import { t } from '@/kit/i18n';

export function ProjectSelect({
  value,
  none = t('projects.noProject'),
  onChange,
}: ProjectSelectProps): ReactElement {
  const names = new Map(useLiveQuery(() => liveProjects(db))?.map(({ id, name }) => [id, name]));
  return (
    <Select
      aria-label={t('kind.project')}
      className="max-w-48!"
      value={names.has(value) ? value : ''}
      options={['', ...names.keys()]}
      labelOf={(id) => names.get(id) ?? none}
      onChange={onChange}
    />
  );
}
