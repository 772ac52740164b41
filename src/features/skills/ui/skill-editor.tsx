import { Plus, Trash } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { decodeText, isBinary } from '@/base/text';
import { SKILL_FILE, type SkillFile } from '@/features/skills/contract';
import { Button, IconButton } from '@/kit/button';
import { invoke } from '@/kit/engine';
import { Input, Textarea } from '@/kit/field';
import { t } from '@/kit/i18n';
import { Section } from '@/kit/page';
import { useTask } from '@/kit/use-task';

export interface Editing {
  files: SkillFile[];
  /** Absent for a new skill, or the copy of a built-in one. */
  replaces?: string;
}

interface EditorProps {
  editing: Editing;
  /** Null closes the editor. */
  onChange: (editing: Editing | null) => void;
}

export function newSkill(): Editing {
  return { files: [{ path: SKILL_FILE, bytes: new TextEncoder().encode(t('skills.template')) }] };
}

export function SkillEditor({ editing, onChange }: EditorProps): ReactElement {
  const { files } = editing;
  const [at, show] = useState(() =>
    Math.max(
      0,
      files.findIndex(({ path }) => path === SKILL_FILE),
    ),
  );
  const [busy, start] = useTask();
  const file = files[at] as SkillFile;
  const text = decodeText(file.bytes);
  const setFiles = (next: SkillFile[], shown = at): void => {
    onChange({ ...editing, files: next });
    show(shown);
  };
  return (
    <Section title={editing.replaces ?? t('skills.new')}>
      <div className="flex flex-wrap gap-1">
        {files.map(({ path }, index) => (
          <Button
            key={index}
            variant={index === at ? 'plain' : 'ghost'}
            aria-pressed={index === at}
            onClick={() => show(index)}
          >
            {path}
          </Button>
        ))}
        <IconButton
          icon={Plus}
          label={t('skills.addFile')}
          onClick={() =>
            setFiles(
              [...files, { path: `scripts/script${files.length}.py`, bytes: new Uint8Array() }],
              files.length,
            )
          }
        />
      </div>
      <div className="flex items-center gap-2">
        <Input
          aria-label={t('skills.path')}
          value={file.path}
          onChange={(event) => setFiles(files.with(at, { ...file, path: event.target.value }))}
        />
        <IconButton
          icon={Trash}
          label={t('library.remove', { name: file.path })}
          disabled={files.length === 1}
          onClick={() => setFiles(files.toSpliced(at, 1), 0)}
        />
      </div>
      {isBinary(text) ? (
        <p className="text-muted">{t('skills.binary')}</p>
      ) : (
        <Textarea
          aria-label={t('skills.content')}
          rows={18}
          spellCheck={false}
          className="font-mono text-xs"
          value={text}
          onChange={(event) =>
            setFiles(files.with(at, { ...file, bytes: new TextEncoder().encode(event.target.value) }))
          }
        />
      )}
      <div className="flex gap-2">
        <Button
          variant="primary"
          disabled={busy}
          onClick={() => start(() => invoke('save_skill', editing).then(() => onChange(null)))}
        >
          {t('common.save')}
        </Button>
        <Button onClick={() => onChange(null)}>{t('common.cancel')}</Button>
      </div>
    </Section>
  );
}
