import { useState, type ReactElement } from 'react';
import { useNavigate } from 'react-router';
import type { Evaluation, Idea } from '@/features/work/contract';
import { invoke } from '@/kit/engine';
import { Field, Input, Textarea } from '@/kit/field';
import { FormDialog } from '@/kit/form-dialog';
import { t } from '@/kit/i18n';

export function PromoteDialog({
  idea,
  evaluations,
  onClose,
}: {
  idea: Idea;
  evaluations: Evaluation[];
  onClose: () => void;
}): ReactElement {
  const navigate = useNavigate();
  const [suggested] = evaluations.flatMap(({ state }) =>
    state.status === 'done' ? [state.verdict.firstTasks] : [],
  );
  const [name, setName] = useState(idea.title);
  const [lines, setLines] = useState(suggested?.join('\n') || idea.title);
  async function promote(): Promise<void> {
    const tasks = lines
      .split('\n')
      .map((line) => line.replace(/^\s*([-*•]|\d+[.)])\s+/, '').trim())
      .filter(Boolean);
    await navigate(`/projects/${(await invoke('promote_idea', { id: idea.id, name, tasks })).project.id}`);
  }
  return (
    <FormDialog
      title={t('ideas.promote')}
      label={t('projects.create')}
      ready={name.trim() !== ''}
      onSubmit={promote}
      onClose={onClose}
    >
      <Field label={t('projects.name')}>
        <Input maxLength={300} value={name} onChange={(event) => setName(event.target.value)} />
      </Field>
      <Field label={t('ideas.firstTasks')} hint={t('common.oneALine')}>
        <Textarea value={lines} onChange={(event) => setLines(event.target.value)} />
      </Field>
    </FormDialog>
  );
}
