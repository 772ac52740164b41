import { File } from 'lucide-react';
import type { ReactElement } from 'react';
import { baseName, parentOf } from '@/base/paths';
import { OWN_FILES } from '@/core/workspace/records';
import { bestPaths } from '@/kit/best-paths';
import { Dialog } from '@/kit/dialog';
import { invoke } from '@/kit/engine';
import { t } from '@/kit/i18n';
import { LoadFailure } from '@/kit/load-failure';
import { Picker, type ChoiceGroup } from '@/kit/picker';
import { useFromDisk, useRevision } from '@/kit/use-files';

const FILES_SHOWN = 50;

interface FileFinderProps {
  onOpen: (path: string) => void;
  onClose: () => void;
}

/** Finds a file of any granted folder by its path. */
export function FileFinder({ onOpen, onClose }: FileFinderProps): ReactElement {
  const {
    value: paths,
    failure,
    reload,
  } = useFromDisk(useRevision(OWN_FILES), () => invoke('list_paths', {}, OWN_FILES));
  if (failure) {
    return (
      <Dialog title={t('files.find')} onClose={onClose}>
        <LoadFailure failure={failure} reload={reload} />
      </Dialog>
    );
  }
  const search = (query: string): ChoiceGroup[] => [
    {
      choices: bestPaths(paths ?? [], query, FILES_SHOWN).map((path) => ({
        key: path,
        icon: File,
        label: baseName(path),
        snippet: [parentOf(path).slice(1)],
        run: () => onOpen(path),
      })),
    },
  ];
  return <Picker title={t('files.find')} search={paths && search} onClose={onClose} />;
}
