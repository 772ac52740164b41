import { Plus, Trash } from 'lucide-react';
import { useEffect, useMemo, useState, type ReactElement } from 'react';
import { decodeText, isBinary } from '@/base/text';
import { SKILL_FILE, type SkillFile, type SkillSummary } from '@/features/skills/contract';
import { attempt } from '@/kit/attempt';
import { Button, IconButton } from '@/kit/button';
import { invoke } from '@/kit/engine';
import { Input, Textarea } from '@/kit/field';
import { t } from '@/kit/i18n';
import { Section } from '@/kit/page';
import { Loading } from '@/kit/states';
import { ChangedMeanwhile, discardWithUndo } from '@/kit/typed/notices';
import { useTyped } from '@/kit/typed/use-typed';
import { useTask } from '@/kit/use-task';

/** A file as it is edited. `from` is the path that it was read under, and a binary file has no `text`. */
interface TypedFile {
  path: string;
  from?: string;
  text?: string;
}

interface EditorProps {
  /** The key that its typing is kept under. */
  keep: string;
  /** The skill that it starts from. Absent for a new one. */
  skill?: SkillSummary;
  onOpen: () => void;
  onClose: () => void;
}

function typedFileOf({ path, bytes }: SkillFile): TypedFile {
  const text = decodeText(bytes);
  return { path, from: path, text: isBinary(text) ? undefined : text };
}

/** A file whose text was not touched keeps its bytes. */
function skillFileOf({ path, from, text }: TypedFile, saved: SkillFile[]): SkillFile {
  const bytes = saved.find((file) => file.path === from)?.bytes;
  const isUntouched = bytes && (text === undefined || text === decodeText(bytes));
  return { path, bytes: isUntouched ? bytes : new TextEncoder().encode(text) };
}

export function SkillEditor(props: EditorProps): ReactElement {
  const { skill } = props;
  const [saved, setSaved] = useState<SkillFile[] | undefined>(() =>
    skill ? undefined : [{ path: SKILL_FILE, bytes: new TextEncoder().encode(t('skills.template')) }],
  );
  // Each new `skill` is a change to what is stored.
  useEffect(() => {
    if (skill)
      void attempt(() => invoke('read_skill', { name: skill.name, origin: skill.origin }).then(setSaved));
  }, [skill]);
  return saved ? <SkillForm {...props} saved={saved} /> : <Loading />;
}

function SkillForm({
  keep,
  skill,
  saved,
  onOpen,
  onClose,
}: EditorProps & { saved: SkillFile[] }): ReactElement {
  const initial = useMemo(() => saved.map(typedFileOf), [saved]);
  const replaces = skill?.origin === 'own' ? skill.name : undefined;
  // A template or a built-in skill is nobody's saved work, so a change to it is no conflict.
  const typed = useTyped(keep, { files: replaces ? initial : null });
  const files = typed.values.files ?? initial;
  const [chosen, show] = useState(() =>
    Math.max(
      0,
      files.findIndex(({ path }) => path === SKILL_FILE),
    ),
  );
  const [busy, start] = useTask();
  const at = Math.min(chosen, files.length - 1);
  const file = files[at] as TypedFile;
  async function save(): Promise<void> {
    const input = { files: files.map((one) => skillFileOf(one, saved)), replaces };
    if (await typed.save(() => invoke('save_skill', input))) onClose();
  }
  const setFiles = (next: TypedFile[], shown = at): void => {
    typed.set({ files: next });
    show(shown);
  };
  return (
    <Section title={replaces ?? t('skills.new')}>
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
            setFiles([...files, { path: `scripts/script${files.length}.py`, text: '' }], files.length)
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
      {file.text === undefined ? (
        <p className="text-muted">{t('skills.binary')}</p>
      ) : (
        <Textarea
          aria-label={t('skills.content')}
          rows={18}
          spellCheck={false}
          className="font-mono text-xs"
          value={file.text}
          onChange={(event) => setFiles(files.with(at, { ...file, text: event.target.value }))}
        />
      )}
      <ChangedMeanwhile typed={typed} />
      <div className="flex gap-2">
        <Button variant="primary" disabled={busy || typed.changed.length > 0} onClick={() => start(save)}>
          {t('common.save')}
        </Button>
        <Button onClick={() => (discardWithUndo(typed, onOpen), onClose())}>{t('common.cancel')}</Button>
      </div>
    </Section>
  );
}
