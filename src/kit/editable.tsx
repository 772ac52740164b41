import { clsx } from 'clsx';
import { Pencil } from 'lucide-react';
import { useState, type ComponentProps, type ReactElement } from 'react';
import { attempt } from './attempt';
import { Button, IconButton } from './button';
import { Input, Textarea } from './field';
import { t } from './i18n';
import { Markdown } from './markdown/markdown';
import { Section } from './page';
import { useTask } from './use-task';
import { useUnsaved } from './use-unsaved';

interface LineProps extends Pick<
  ComponentProps<'input'>,
  'className' | 'maxLength' | 'placeholder' | 'required'
> {
  /** Grows to show all of a long text, which is still one line. */
  wraps?: boolean;
  label: string;
  value: string;
  onSave: (value: string) => Promise<unknown>;
}

/** A line that is edited in place and saved on leaving it. A change from elsewhere never replaces typing. */
export function EditableLine({
  label,
  value,
  onSave,
  required,
  wraps,
  className,
  ...props
}: LineProps): ReactElement {
  const [typed, setTyped] = useState<string | null>(null);
  async function save(): Promise<void> {
    if (typed !== null && typed !== value && (typed.trim() || !required)) await onSave(typed.trim());
    setTyped((current) => (current === typed ? null : current));
  }
  const Box = wraps ? 'textarea' : 'input';
  return (
    <Box
      aria-label={label}
      autoComplete="off"
      maxLength={300}
      className={clsx(
        'w-full min-w-0 rounded-md px-2 hover:bg-hover focus:bg-raised',
        wraps ? 'field-sizing-content resize-none py-1.5' : 'h-8 text-ellipsis',
        className,
      )}
      value={typed ?? value}
      onChange={(event) => setTyped(event.target.value.replaceAll('\n', ' '))}
      onBlur={() => attempt(save)}
      onKeyDown={(event) => {
        const { key, currentTarget, nativeEvent } = event;
        if (nativeEvent.isComposing) return;
        if (key === 'Escape') setTyped(null);
        if (key !== 'Enter') return;
        event.preventDefault();
        currentTarget.blur();
      }}
      {...props}
    />
  );
}

/** The name at the top of a record's page. */
export function EditableTitle(props: Pick<LineProps, 'label' | 'value' | 'onSave'>): ReactElement {
  return <EditableLine wraps required className="-ml-2 block text-lg font-semibold" {...props} />;
}

interface AddLineProps extends ComponentProps<'input'> {
  label: string;
  onAdd: (text: string) => Promise<unknown>;
}

/** Enter adds what was typed, and the field is at once ready for the next. A failure puts the text back. */
export function AddLine({ label, onAdd, ...props }: AddLineProps): ReactElement {
  const [text, setText] = useState('');
  async function add(): Promise<void> {
    setText('');
    await onAdd(text.trim()).catch((error: unknown) => {
      setText((next) => `${text} ${next}`.trim());
      throw error;
    });
  }
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        if (text.trim()) void attempt(add);
      }}
    >
      <Input
        aria-label={label}
        placeholder={label}
        maxLength={300}
        value={text}
        onChange={(event) => setText(event.target.value)}
        {...props}
      />
    </form>
  );
}

interface MarkdownProps {
  title: string;
  value: string;
  empty: string;
  /** Names what is typed and not saved yet. */
  draftKey: string;
  onSave: (value: string) => Promise<unknown>;
  /** A control that proposes a text, for the user to edit and save. */
  renderAction?: (propose: (text: string) => void) => ReactElement | null;
}

export function MarkdownSection({
  title,
  value,
  empty,
  onSave,
  renderAction,
  draftKey,
}: MarkdownProps): ReactElement {
  const [typed, type] = useUnsaved(draftKey);
  const [busy, start] = useTask();
  if (typed === null) {
    const actions = (
      <>
        {renderAction?.(type)}
        <IconButton icon={Pencil} label={t('common.editPart', { part: title })} onClick={() => type(value)} />
      </>
    );
    return (
      <Section title={title} actions={actions}>
        {value.trim() ? <Markdown text={value} /> : <p className="text-muted">{empty}</p>}
      </Section>
    );
  }
  const save = (): void => start(() => onSave(typed).then(() => type(null)));
  return (
    <Section title={title}>
      <Textarea
        aria-label={title}
        autoFocus
        className="field-sizing-content max-h-[60dvh] min-h-28"
        maxLength={100_000}
        value={typed}
        onChange={(event) => type(event.target.value)}
        onKeyDown={({ key, ctrlKey, metaKey }) => key === 'Enter' && (ctrlKey || metaKey) && save()}
      />
      <div className="flex gap-2">
        <Button variant="primary" disabled={busy} onClick={save}>
          {t('common.save')}
        </Button>
        <Button onClick={() => type(null)}>{t('common.cancel')}</Button>
      </div>
    </Section>
  );
}
