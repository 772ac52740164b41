import { useState, type ReactElement } from 'react';
import type { FoundProject } from '@/features/work/contract';
import { invoke } from '@/kit/engine';
import { Checkbox } from '@/kit/field';
import { FolderChoice, type NamedChoice } from '@/kit/folders/folder-choice';
import { FormDialog } from '@/kit/form-dialog';
import { t } from '@/kit/i18n';
import { showToast } from '@/kit/toasts';

interface Findings {
  parent: NamedChoice;
  projects: FoundProject[];
}

function ImportDialog({ parent, projects, onClose }: Findings & { onClose: () => void }): ReactElement {
  const [paths, setPaths] = useState(projects.map(({ path }) => path));
  async function importChosen(): Promise<void> {
    const { imported, skipped } = await invoke('import_projects', {
      folder: parent.name,
      paths,
      writable: parent.writable,
    });
    showToast({
      text: t(skipped > 0 ? 'projects.importedSome' : 'projects.imported', {
        count: imported.length,
        skipped,
      }),
    });
  }
  return (
    <FormDialog
      title={t('projects.foundIn', { folder: parent.name })}
      label={t('projects.import', { count: paths.length })}
      ready={paths.length > 0}
      onSubmit={importChosen}
      onClose={onClose}
    >
      {projects.length === 0 && <p>{t('projects.foundNone')}</p>}
      {projects.map(({ path, stack }) => (
        <div key={path} className="flex items-center justify-between gap-3">
          <Checkbox
            label={path}
            checked={paths.includes(path)}
            onChange={({ target }) =>
              setPaths(target.checked ? [...paths, path] : paths.filter((other) => other !== path))
            }
          />
          <span className="truncate text-xs text-muted">{stack.join(', ')}</span>
        </div>
      ))}
    </FormDialog>
  );
}

export function ImportProjects(): ReactElement {
  const [findings, setFindings] = useState<Findings | null>(null);
  return (
    <>
      <FolderChoice
        label={t('projects.find')}
        hint={t('projects.findHint')}
        onChoose={async (parent) =>
          setFindings({ parent, projects: await invoke('find_projects', { folder: parent.name }) })
        }
      />
      {findings && <ImportDialog {...findings} onClose={() => setFindings(null)} />}
    </>
  );
}
