import { useLiveQuery } from 'dexie-react-hooks';
import { Download, Folder as FolderIcon, FolderInput, FolderOpen, Trash } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { Link } from 'react-router';
import { ALWAYS, OWN_FILES, type Folder, type Grant } from '@/core/workspace/records';
import { act, attempt } from '@/kit/attempt';
import { Button, IconButton } from '@/kit/button';
import { recordWith } from '@/kit/calls/named-records';
import { ownerRouteOf } from '@/kit/chat-owner';
import { ConfirmDialog } from '@/kit/confirm-dialog';
import { db } from '@/kit/db';
import { invoke } from '@/kit/engine';
import { Checkbox, Select } from '@/kit/field';
import {
  canPickFolders,
  chooseFolder,
  downloadFolder,
  reopenFolder,
  type Chosen,
} from '@/kit/folders/access';
import { t } from '@/kit/i18n';
import { LoadFailure } from '@/kit/load-failure';
import { Notice } from '@/kit/notice';
import { EmptyState, Loading } from '@/kit/states';
import { useFromDisk } from '@/kit/use-files';
import { idsIn } from '@/store/ids';
import { AllowedFiles } from './allowed-files';

async function grant(choosing: Promise<Chosen | null>, scope: string): Promise<void> {
  const chosen = await choosing;
  if (chosen) await invoke('grant_folder', { folder_id: chosen.folderId, writable: chosen.writable, scope });
}

/** A chat without messages may hold the draft of another record, and then goes by that record's name. */
async function titleOf(chatId: string): Promise<string | undefined> {
  const title = (await db.chats.get(chatId))?.title;
  if (title) return title;
  const [owner] = idsIn((await ownerRouteOf(chatId)) ?? '');
  return owner && (await recordWith(db, owner))?.name;
}

/** Says so if a folder that is granted cannot be read, as when it was moved or its permission has lapsed. */
function Trouble({ name }: { name: string }): ReactElement | null {
  const { failure, reload } = useFromDisk(name, () =>
    invoke('browse_directory', { path: `/${name}` }, OWN_FILES),
  );
  return failure ? <LoadFailure failure={failure} reload={reload} /> : null;
}

function GrantRow({ folderId, scope, writable }: Grant): ReactElement {
  const title = useLiveQuery(() => titleOf(scope), [scope]);
  return (
    <li className="flex items-center gap-2 px-3 py-1.5">
      <span className="min-w-0 flex-1 truncate">
        {scope === ALWAYS ? (
          t('folders.everyChat')
        ) : (
          <Link to={`/chat/${scope}`} className="hover:underline">
            {title || t('chats.new')}
          </Link>
        )}
      </span>
      <Select
        aria-label={t('folders.access')}
        value={writable ? 'writable' : 'readOnly'}
        options={['readOnly', 'writable']}
        labelOf={(option) => t(`folders.${option}`)}
        onChange={(option) => attempt(() => grant(reopenFolder(folderId, option === 'writable'), scope))}
      />
      <Button variant="ghost" onClick={() => act('revoke_grant', { folder_id: folderId, scope })}>
        {t('folders.revoke')}
      </Button>
    </li>
  );
}

function FolderSection({ id, name, handle }: Folder): ReactElement {
  const grants = useLiveQuery(
    async () => (await db.grants.where({ folderId: id }).sortBy('scope')).reverse(),
    [id],
  );
  const [forgetting, setForgetting] = useState(false);
  const forget = t(handle ? 'folders.forget' : 'folders.erase');
  return (
    <section aria-label={name} className="rounded-lg border">
      <div className="flex items-center gap-2 border-b py-2 pr-2 pl-3">
        <FolderIcon className="text-muted" />
        <h2 className="truncate font-medium">{name}</h2>
        <span className="flex-1 text-xs text-muted">
          {t(handle ? 'folders.onDisk' : 'folders.inBrowser')}
        </span>
        {!handle && (
          <IconButton
            icon={Download}
            label={t('folders.download')}
            onClick={() => attempt(() => downloadFolder(id))}
          />
        )}
        <IconButton icon={Trash} label={forget} onClick={() => setForgetting(true)} />
      </div>
      {handle && Boolean(grants?.length) && <Trouble name={name} />}
      <ul className="max-h-64 divide-y overflow-y-auto">
        {grants?.map((row) => (
          <GrantRow key={row.scope} {...row} />
        ))}
        {grants?.length === 0 && <li className="px-3 py-2.5 text-muted">{t('folders.noGrants')}</li>}
      </ul>
      <AllowedFiles folderId={id} />
      {forgetting && (
        <ConfirmDialog
          title={name}
          text={t(handle ? 'folders.forgetText' : 'folders.eraseText')}
          label={forget}
          onConfirm={() => invoke('forget_folder', { folder_id: id })}
          onClose={() => setForgetting(false)}
        />
      )}
    </section>
  );
}

export function FoldersPage(): ReactElement {
  const folders = useLiveQuery(() => db.folders.orderBy('name').toArray());
  const [writable, setWritable] = useState(true);
  if (!folders) return <Loading />;
  const choose = async (): Promise<Chosen | null> => {
    const chosen = await chooseFolder(writable);
    return chosen && { ...chosen, writable: writable && chosen.writable };
  };
  return (
    <>
      {!canPickFolders && <Notice text={t('folders.noPicker')} />}
      <div className="flex flex-wrap items-center gap-3">
        <Button
          variant="primary"
          icon={canPickFolders ? FolderOpen : FolderInput}
          onClick={() => attempt(() => grant(choose(), ALWAYS))}
        >
          {t('folders.grantNew')}
        </Button>
        <Checkbox
          label={t('folders.allowChanges')}
          checked={writable}
          onChange={({ target }) => setWritable(target.checked)}
        />
      </div>
      {folders.length === 0 && (
        <EmptyState icon={FolderIcon} title={t('folders.none')} text={t('folders.noneHint')} />
      )}
      {folders.map((folder) => (
        <FolderSection key={folder.id} {...folder} />
      ))}
    </>
  );
}
