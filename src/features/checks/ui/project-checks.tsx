import { useLiveQuery } from 'dexie-react-hooks';
import type { ReactElement } from 'react';
import type { Project } from '@/features/work/contract';
import { db } from '@/kit/db';
import { invoke } from '@/kit/engine';
import { describeFailure, t } from '@/kit/i18n';
import { MendButton } from '@/kit/load-failure';
import { Rows, Section } from '@/kit/page';
import { useFromDisk } from '@/kit/use-files';
import { EditChecks, Unrunnable } from './edit-checks';

export function ProjectChecks({ project: { id, folderId } }: { project: Project }): ReactElement | null {
  const revision = useLiveQuery(
    async () => JSON.stringify([id, folderId, await db.checkLists.bulkGet([id, folderId ?? id])]),
    [id, folderId],
  );
  const {
    value: setup,
    failure,
    reload,
  } = useFromDisk(revision, () => invoke('read_project_checks', { id }));
  if (!setup && !failure) return null;
  return (
    <Section
      title={t('checks.title')}
      hint={setup?.commands.length && !setup.isSaved ? t('checks.proposed') : undefined}
      actions={setup && <EditChecks setup={setup} />}
    >
      {failure && (
        <p className="text-muted">
          {describeFailure(failure)} <MendButton failure={failure} again={reload} />
        </p>
      )}
      {setup && (
        <>
          <Rows items={setup.commands} empty={setup.unrunnable.length > 0 ? undefined : t('checks.noneHint')}>
            {(command) => (
              <li key={command} className="px-3 py-2 font-mono text-xs wrap-anywhere">
                {command}
              </li>
            )}
          </Rows>
          <Unrunnable setup={setup} />
        </>
      )}
    </Section>
  );
}
