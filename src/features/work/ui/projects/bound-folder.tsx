import { useLiveQuery } from 'dexie-react-hooks';
import { Folder, RefreshCw, X } from 'lucide-react';
import type { ReactElement } from 'react';
import type { Project } from '@/features/work/contract';
import { act } from '@/kit/attempt';
import { Badge } from '@/kit/badge';
import { IconButton } from '@/kit/button';
import { db } from '@/kit/db';
import { invoke } from '@/kit/engine';
import { Fold } from '@/kit/fold';
import { FolderChoice } from '@/kit/folders/folder-choice';
import { t } from '@/kit/i18n';
import { Markdown } from '@/kit/markdown/markdown';
import { useTask } from '@/kit/use-task';
import { reopenProjectFolder } from './reopen-folder';

export function BoundFolder({
  project: { id, folderId, writable, scan },
}: {
  project: Project;
}): ReactElement | null {
  const [busy, start] = useTask();
  const folder = useLiveQuery(async () => (await db.folders.get(folderId ?? '')) ?? null, [folderId]);
  if (folder === undefined) return null;
  if (!folder || !scan) {
    return (
      <FolderChoice
        label={t('projects.bind')}
        hint={t('projects.bindHint')}
        onChoose={(chosen) => invoke('bind_folder', { id, folder: chosen.name, writable: chosen.writable })}
      />
    );
  }
  const rescan = (): Promise<unknown> =>
    reopenProjectFolder(id).then(() => invoke('bind_folder', { id, folder: folder.name, writable }));
  return (
    <section aria-label={t('projects.folder')} className="rounded-lg border py-1.5 pr-1.5 pl-3">
      <div className="flex flex-wrap items-center gap-2">
        <Folder className="text-muted" />
        <span className="font-medium wrap-anywhere">{folder.name}</span>
        {!writable && <Badge tone="warn">{t('folders.readOnly')}</Badge>}
        {scan.stack.map((name) => (
          <Badge key={name}>{name}</Badge>
        ))}
        <span className="flex flex-1 justify-end">
          <IconButton
            icon={RefreshCw}
            label={t('projects.rescan')}
            disabled={busy}
            onClick={() => start(rescan)}
          />
          <IconButton icon={X} label={t('projects.unbind')} onClick={() => act('unbind_folder', { id })} />
        </span>
      </div>
      {scan.packages.length > 0 && (
        <Fold summary={t('projects.packages', { count: scan.packages.length })}>
          <p className="font-mono text-xs leading-5 whitespace-pre-line wrap-anywhere md:columns-2">
            {scan.packages.join('\n')}
          </p>
        </Fold>
      )}
      {scan.readme && (
        <Fold summary="README">
          <div tabIndex={0} className="max-h-96 overflow-y-auto pr-2">
            <Markdown text={scan.readme} />
          </div>
        </Fold>
      )}
    </section>
  );
}
