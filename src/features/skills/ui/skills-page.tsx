import { useLiveQuery } from 'dexie-react-hooks';
import { Copy, MessageSquarePlus, Pencil, Plus, Trash } from 'lucide-react';
import { useEffect, useState, type ReactElement } from 'react';
import { useNavigate } from 'react-router';
import { isCommandName } from '@/features/chats/contract';
import type { SkillSummary } from '@/features/skills/contract';
import { act, attempt } from '@/kit/attempt';
import { Badge } from '@/kit/badge';
import { Button, IconButton } from '@/kit/button';
import { db, useSettings } from '@/kit/db';
import { invoke } from '@/kit/engine';
import { FileButton } from '@/kit/file-button';
import { pickedFile } from '@/kit/file-bytes';
import { t } from '@/kit/i18n';
import { LIST } from '@/kit/page';
import { actionOf } from '@/kit/slots';
import { Loading } from '@/kit/states';
import { showToast } from '@/kit/toasts';
import { useReopenedOf } from '@/kit/typed/use-typed';
import { SkillEditor } from './skill-editor';
import { describeSkill } from './slash';

const NEW = 'new-skill';

function SkillRow({ skill, onEdit }: { skill: SkillSummary; onEdit: () => void }): ReactElement {
  const { name, origin, enabled } = skill;
  const navigate = useNavigate();
  const own = origin === 'own';
  async function remove(): Promise<void> {
    const files = await invoke('read_skill', { name, origin });
    await invoke('remove_skill', { name });
    const restore = (): Promise<void> =>
      invoke('save_skill', { files, directory: name }).then(() =>
        invoke('enable_skill', { name, origin, enabled }),
      );
    showToast({
      text: t('library.removed', { name }),
      action: { label: t('library.restore'), run: () => attempt(restore) },
    });
  }
  function startChat(): void {
    actionOf('chat.prefill')(`/${name} `);
    void navigate('/chat/new');
  }
  return (
    <li aria-label={name} className="flex items-center gap-1 py-2 pr-2 pl-3">
      <input
        type="checkbox"
        aria-label={t('skills.enable', { name })}
        checked={enabled}
        onChange={() => act('enable_skill', { name, origin, enabled: !enabled })}
      />
      <div className="mx-2 min-w-0 flex-1">
        <p className="flex items-center gap-2 font-medium">
          <span className="truncate">/{name}</span>
          {!own && <Badge>{t('skills.builtIn')}</Badge>}
        </p>
        <p className="line-clamp-2 text-muted wrap-anywhere">{describeSkill(skill)}</p>
        {isCommandName(name) && <p className="text-warn">{t('errors.skill_name_reserved', { name })}</p>}
      </div>
      {own && (
        <IconButton icon={Trash} label={t('library.remove', { name })} onClick={() => attempt(remove)} />
      )}
      <IconButton
        icon={own ? Pencil : Copy}
        label={t(own ? 'common.edit' : 'skills.copy')}
        onClick={onEdit}
      />
      <IconButton
        icon={MessageSquarePlus}
        label={t('skills.startChat')}
        disabled={!enabled || isCommandName(name)}
        onClick={startChat}
      />
    </li>
  );
}

async function importZip(file: File): Promise<void> {
  const names = await invoke('import_skills', { bytes: (await pickedFile(file)).bytes });
  showToast({ text: t('skills.imported', { names: names.join(', ') }) });
}

export function SkillsPage(): ReactElement {
  const [skills, setSkills] = useState<SkillSummary[]>();
  const stored = useLiveQuery(() => db.skills.toArray());
  const settings = useSettings();
  useEffect(() => {
    if (stored && settings) void attempt(() => invoke('list_skills', {}).then(setSkills));
  }, [stored, settings]);
  const keyOf = ({ name, origin }: SkillSummary): string =>
    origin === 'own' ? `${stored?.find((row) => row.name === name)?.id}:skill` : `skill-copy:${name}`;
  const [open, setOpen] = useReopenedOf([NEW, ...(skills ?? []).map(keyOf)]);
  const edited = skills?.find((skill) => keyOf(skill) === open);
  if (open && (edited || open === NEW))
    return (
      <SkillEditor
        key={open}
        keep={open}
        skill={edited}
        onOpen={() => setOpen(open)}
        onClose={() => setOpen(null)}
      />
    );
  return (
    <>
      <p className="text-muted">{t('skills.intro')}</p>
      <div className="flex gap-2">
        <Button icon={Plus} onClick={() => setOpen(NEW)}>
          {t('skills.new')}
        </Button>
        <FileButton label={t('skills.import')} accept=".zip,.skill" onFiles={([file]) => importZip(file)} />
      </div>
      {skills ? (
        <ul className={LIST}>
          {skills.map((skill) => (
            <SkillRow
              key={`${skill.origin}:${skill.name}`}
              skill={skill}
              onEdit={() => setOpen(keyOf(skill))}
            />
          ))}
        </ul>
      ) : (
        <Loading />
      )}
    </>
  );
}
