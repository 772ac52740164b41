import { useLiveQuery } from 'dexie-react-hooks';
import { Plus, Trash } from 'lucide-react';
import type { ReactElement } from 'react';
import { Link, useNavigate } from 'react-router';
import { MEMORY_LIMITS, memoryId, type Memory } from '@/features/memory/contract';
import { projectById } from '@/features/work/contract';
import { act, attempt } from '@/kit/attempt';
import { Button, buttonClass, IconButton } from '@/kit/button';
import { db } from '@/kit/db';
import { MarkdownSection } from '@/kit/editable';
import { invoke } from '@/kit/engine';
import { Field, Input, Textarea } from '@/kit/field';
import { FormDialog } from '@/kit/form-dialog';
import { t } from '@/kit/i18n';
import { Notice } from '@/kit/notice';
import { Section } from '@/kit/page';
import { Slot } from '@/kit/slots';
import { Loading } from '@/kit/states';
import { showToast } from '@/kit/toasts';
import { keyOfRow } from '@/kit/typed/store';
import { useReopened, useTyped } from '@/kit/typed/use-typed';
import { isLive } from '@/store/live';
import { ProposalCard } from './proposal-card';

const newNoteKey = (projectId: string | null): string => `${projectId ?? ''}:new-note`;

interface NewNoteProps {
  projectId: string | null;
  notes: Memory[];
  onClose: () => void;
}

function NewNote({ projectId, notes, onClose }: NewNoteProps): ReactElement {
  const typed = useTyped(newNoteKey(projectId), { title: '', text: '' });
  const { title, text } = typed.values;
  const taken = notes.find((note) => note.title && note.id === memoryId(projectId, title.trim()));
  return (
    <FormDialog
      wide
      title={t('memory.newNote')}
      label={t(taken ? 'memory.addToNote' : 'common.save')}
      ready={Boolean(title.trim() && text.trim())}
      onSubmit={() =>
        invoke('save_memory', {
          project_id: projectId,
          title,
          text: taken ? `${taken.text}\n\n${text}` : text,
          is_new: !taken,
        })
      }
      typed={typed}
      onClose={onClose}
    >
      <Field label={t('memory.title')} hint={taken && t('errors.note_exists', { title: taken.title })}>
        <Input {...typed.bind('title')} />
      </Field>
      <Field label={t('memory.text')} hint={t('memory.notesHint')}>
        <Textarea rows={10} {...typed.bind('text')} />
      </Field>
    </FormDialog>
  );
}

async function remove({ projectId, title, text }: Memory): Promise<void> {
  await invoke('save_memory', { project_id: projectId, title, text: '' });
  const run = (): void => act('save_memory', { project_id: projectId, title, text, is_new: true });
  showToast({ text: t('library.removed', { name: title }), action: { label: t('library.restore'), run } });
}

/** `detail` is the id of the project in view. */
export function MemoryPage({ detail }: { detail?: string }): ReactElement {
  const navigate = useNavigate();
  const projectId = detail || null;
  const memories = useLiveQuery(() => db.memories.toArray());
  const [adding, setAdding] = useReopened(newNoteKey(projectId));
  const isGone = useLiveQuery(
    async () => projectId !== null && !isLive(await projectById(db, projectId)),
    [projectId],
  );
  if (!memories || isGone === undefined) return <Loading />;
  if (isGone) {
    return (
      <Notice text={t('memory.projectGone')}>
        <Link to="/trash" className={buttonClass()}>
          {t('nav.trash')}
        </Link>
        <Link to="/settings/memory" className={buttonClass()}>
          {t('scope.all')}
        </Link>
      </Notice>
    );
  }
  const own = memories.filter((memory) => memory.projectId === projectId && memory.text);
  const editing = (
    title: string,
  ): { keep: string; empty: string; onSave: (text: string) => Promise<void> } => ({
    keep: title ? keyOfRow('memories', memoryId(projectId, title)) : `${projectId ?? ''}:core-memory`,
    empty: t('memory.coreHint', { limit: MEMORY_LIMITS.core }),
    onSave: (text) => invoke('save_memory', { project_id: projectId, title, text }),
  });
  return (
    <>
      <div className="flex flex-wrap items-center gap-3">
        <p className="min-w-60 flex-1 text-muted">{t('memory.intro')}</p>
        <Slot
          of="work.projectSelect"
          value={projectId ?? ''}
          none={t('scope.all')}
          onChange={(id) => navigate(`/settings/memory/${id}`)}
        />
      </div>
      {memories.map((memory) => memory.proposal && <ProposalCard key={memory.id} memory={memory} />)}
      <MarkdownSection
        key={projectId}
        title={t('memory.core')}
        value={own.find(({ title }) => !title)?.text ?? ''}
        {...editing('')}
      />
      <Section
        title={t('memory.notes')}
        hint={t('memory.notesHint')}
        actions={
          <Button icon={Plus} onClick={() => setAdding(true)}>
            {t('memory.newNote')}
          </Button>
        }
      >
        {own
          .filter(({ title }) => title)
          .map((note) => (
            <div key={note.id} className="rounded-lg border px-3 py-2">
              <MarkdownSection
                title={note.title}
                value={note.text}
                renderAction={() => (
                  <IconButton
                    icon={Trash}
                    label={t('library.remove', { name: note.title })}
                    onClick={() => attempt(() => remove(note))}
                  />
                )}
                {...editing(note.title)}
              />
            </div>
          ))}
      </Section>
      {adding && <NewNote projectId={projectId} notes={own} onClose={() => setAdding(false)} />}
    </>
  );
}
