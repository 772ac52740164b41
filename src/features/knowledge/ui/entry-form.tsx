import type { ReactElement } from 'react';
import { CATEGORIES, type Wording } from '@/features/knowledge/contract';
import { Field, Input, Select, Textarea } from '@/kit/field';
import { FormDialog } from '@/kit/form-dialog';
import { t } from '@/kit/i18n';
import { useTyped } from '@/kit/typed/use-typed';

interface EntryFormProps {
  heading: string;
  /** The key that its typing is kept under. */
  keep: string;
  start: Wording;
  onSave: (wording: Wording) => Promise<void>;
  onClose: () => void;
}

export function EntryForm({ heading, keep, start, onSave, onClose }: EntryFormProps): ReactElement {
  const typed = useTyped(keep, {
    title: start.title,
    body: start.body,
    category: start.category,
    tags: start.tags.join(', '),
  });
  const { title, body, category, tags } = typed.values;
  return (
    <FormDialog
      wide
      title={heading}
      ready={Boolean(title.trim() && body.trim())}
      onSubmit={() => onSave({ title, body, category, tags: tags.split(/[,，、]/) })}
      typed={typed}
      onClose={onClose}
    >
      <Field label={t('memory.title')}>
        <Input {...typed.bind('title')} />
      </Field>
      <Field label={t('memory.text')}>
        <Textarea rows={7} {...typed.bind('body')} />
      </Field>
      <Field label={t('knowledge.category')}>
        <Select
          value={category}
          options={CATEGORIES}
          labelOf={(one) => t(`category.${one}`)}
          onChange={(chosen) => typed.set({ category: chosen })}
        />
      </Field>
      <Field label={t('knowledge.tags')} hint={t('knowledge.tagsHint')}>
        <Input {...typed.bind('tags')} />
      </Field>
    </FormDialog>
  );
}
