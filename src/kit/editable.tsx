import { clsx } from 'clsx';
import { Pencil } from 'lucide-react';
import { useState, type ComponentProps, type ReactElement } from 'react';
import { attempt } from './attempt';
import { Button, IconButton } from './button';
import { Input, Textarea } from './field';
import { t } from './i18n';
import { Markdown } from './markdown/markdown';
import { Section } from './page';
import { ChangedMeanwhile, discardWithUndo } from './typed/notices';
import { useSavedOnLeaving } from './typed/saved-field';
import { useTyped } from './typed/use-typed';
import { useUnsent } from './typed/use-unsent';
import { useTask } from './use-task';

interface LineProps extends Pick<ComponentProps<'input'>, 'className' | 'placeholder' | 'required'> {
  /** Grows to show all of a long text, which is still one line. */
  wraps?: boolean;
  label: string;
  /** The key that its typing is kept under. */
  keep: string;
  value: string;
  onSave: (value: string) => Promise<unknown>;
}

/** A line that is edited in place and saved on leaving it. A change from elsewhere never replaces typing. */
export function EditableLine({
  label,
  keep,
  value,
  onSave,
  required,
  wraps,
  className,
  ...props
}: LineProps): ReactElement {
  const { typed, control, status } = useSavedOnLeaving(keep, value, (text) =>
    text.trim() || !required ? onSave(text.trim()) : undefined,
  );
  const Box = wraps ? 'textarea' : 'input';
  return (
    <div className={status ? 'min-w-0 flex-1 basis-full' : 'contents'}>
      <Box
        aria-label={label}
        autoComplete="off"
        className={clsx(
          'w-full min-w-0 rounded-md px-2 hover:bg-hover focus:bg-raised',
          wraps ? 'field-sizing-content resize-none py-1.5' : 'h-8 text-ellipsis',
          className,
        )}
        {...control}
        onChange={(event) => typed.set({ text: event.target.value.replaceAll('\n', ' ') })}
        onKeyDown={(event) => {
          const { key, currentTarget, nativeEvent } = event;
          if (nativeEvent.isComposing) return;
          if (key === 'Escape') typed.discard();
          if (key !== 'Enter') return;
          event.preventDefault();
          currentTarget.blur();
        }}
        {...props}
      />
      {status}
    </div>
  );
}

/** The name at the top of a record's page. */
export function EditableTitle(props: Pick<LineProps, 'label' | 'keep' | 'value' | 'onSave'>): ReactElement {
  return <EditableLine wraps required className="-ml-2 block text-lg font-semibold" {...props} />;
}

interface AddLineProps extends ComponentProps<'input'> {
  label: string;
  /** The key that its typing is kept under. */
  keep: string;
  onAdd: (text: string) => Promise<unknown>;
}

/** Enter adds what was typed, and the field is at once ready for the next. A failure puts the text back. */
export function AddLine({ label, keep, onAdd, ...props }: AddLineProps): ReactElement {
  const { text, setText, take } = useUnsent(keep, { separator: ' ' });
  function add(): Promise<void> {
    const taken = take();
    return taken.until(onAdd(taken.text.trim()));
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
  /** The key that its typing is kept under. */
  keep: string;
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
  keep,
}: MarkdownProps): ReactElement {
  const typed = useTyped(keep, { text: value });
  const [opened, open] = useState<string | null>(null);
  const [busy, start] = useTask();
  function type(text: string): void {
    open(keep);
    typed.set({ text });
  }
  if (opened !== keep && !typed.isTyped) {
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
  const save = (): void =>
    start(async () => {
      if (await typed.save(() => onSave(typed.values.text))) open(null);
    });
  function cancel(): void {
    discardWithUndo(typed);
    open(null);
  }
  return (
    <Section title={title}>
      <Textarea
        aria-label={title}
        autoFocus
        className="field-sizing-content max-h-[60dvh] min-h-28"
        value={typed.values.text}
        onChange={(event) => type(event.target.value)}
        onKeyDown={({ key, ctrlKey, metaKey }) => key === 'Enter' && (ctrlKey || metaKey) && save()}
      />
      <ChangedMeanwhile typed={typed} />
      <div className="flex gap-2">
        <Button variant="primary" disabled={busy || typed.changed.length > 0} onClick={save}>
          {t('common.save')}
        </Button>
        <Button onClick={cancel}>{t('common.cancel')}</Button>
      </div>
    </Section>
  );
}
