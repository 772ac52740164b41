import { useState, type ReactElement } from 'react';
import { CATEGORIES, type Wording } from '@/features/knowledge/contract';
import { Field, Input, Select, Textarea } from '@/kit/field';
import { FormDialog } from '@/kit/form-dialog';
import { t } from '@/kit/i18n';

interface EntryFormProps {
  heading: string;
  start: Wording;
  onSave: (wording: Wording) => Promise<void>;
  onClose: () => void;
}

export function EntryForm({ heading, start, onSave, onClose }: EntryFormProps): ReactElement {
  const [title, setTitle] = useState(start.title);
  const [body, setBody] = useState(start.body);
  const [category, setCategory] = useState(start.category);
  const [tags, setTags] = useState(start.tags.join(', '));
  return (
    <FormDialog
      wide
      title={heading}
      ready={Boolean(title.trim() && body.trim())}
      onSubmit={() => onSave({ title, body, category, tags: tags.split(/[,，、]/) })}
      onClose={onClose}
    >
      <Field label={t('memory.title')}>
        <Input maxLength={200} value={title} onChange={(event) => setTitle(event.target.value)} />
      </Field>
      <Field label={t('memory.text')}>
        <Textarea rows={7} value={body} onChange={(event) => setBody(event.target.value)} />
      </Field>
      <Field label={t('knowledge.category')}>
        <Select
          value={category}
          options={CATEGORIES}
          labelOf={(one) => t(`category.${one}`)}
          onChange={setCategory}
        />
      </Field>
      <Field label={t('knowledge.tags')} hint={t('knowledge.tagsHint')}>
        <Input value={tags} onChange={(event) => setTags(event.target.value)} />
      </Field>
    </FormDialog>
  );
}
