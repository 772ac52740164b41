import type { ReactElement } from 'react';
import { useNavigate } from 'react-router';
import type { Evaluation, Idea } from '@/features/work/contract';
import { invoke } from '@/kit/engine';
import { Field, Input, Textarea } from '@/kit/field';
import { FormDialog } from '@/kit/form-dialog';
import { t } from '@/kit/i18n';
import { useTyped } from '@/kit/typed/use-typed';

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
  const typed = useTyped(`${idea.id}:promote`, {
    name: idea.title,
    lines: suggested?.join('\n') || idea.title,
  });
  const { name, lines } = typed.values;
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
      typed={typed}
      onSubmit={promote}
      onClose={onClose}
    >
      <Field label={t('projects.name')}>
        <Input {...typed.bind('name')} />
      </Field>
      <Field label={t('ideas.firstTasks')} hint={t('common.oneALine')}>
        <Textarea {...typed.bind('lines')} />
      </Field>
    </FormDialog>
  );
}
