import { useLiveQuery } from 'dexie-react-hooks';
import type { ReactElement } from 'react';
import { liveProjects } from '@/features/work/contract';
import { db } from '@/kit/db';
import { Select } from '@/kit/field';
import { t } from '@/kit/i18n';

interface ProjectSelectProps {
  /** A project's id, or empty. */
  value: string;
  /** The label of the empty choice. */
  none?: string;
  onChange: (projectId: string) => void;
}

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
