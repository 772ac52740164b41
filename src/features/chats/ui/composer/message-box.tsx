import { useEffect, useId, useRef, useState, type KeyboardEvent, type ReactElement } from 'react';
import { flushSync } from 'react-dom';
import { Button } from '@/kit/button';
import { t } from '@/kit/i18n';
import { attachFiles } from './attach';
import { useSuggestions, type Suggestion } from './use-suggestions';

interface MessageBoxProps {
  chatId: string;
  text: string;
  onChange: (text: string) => void;
  /** `steer`: with Ctrl or ⌘ held. */
  onSubmit: (steer: boolean) => void;
}

/** To the oldest card that waits for the user, or else to the conversation. */
function leave(field: HTMLElement): void {
  const main = field.closest('main');
  const next =
    main?.querySelector<HTMLElement>('[data-question]') ?? main?.querySelector<HTMLElement>('[role=log]');
  if (next) next.focus();
  else field.blur();
}

/** The text field, with its completions. */
export function MessageBox({ chatId, text, onChange, onSubmit }: MessageBoxProps): ReactElement {
  const listId = useId();
  const field = useRef<HTMLTextAreaElement>(null);
  const [caret, setCaret] = useState(0);
  const [cursor, setCursor] = useState({ typed: '', index: 0, dismissed: false });
  const typed = text.slice(0, caret);
  const { index, dismissed } = cursor.typed === typed ? cursor : { index: 0, dismissed: false };
  const { items, note, remedy } = useSuggestions(chatId, dismissed ? '' : typed);
  const chosen = items[index];
  // A browser starts a field's cursor before the text that the field opens with.
  useEffect(() => field.current?.setSelectionRange(field.current.textLength, field.current.textLength), []);

  function complete({ completed }: Suggestion): void {
    const end = completed.length + 1;
    flushSync(() => {
      onChange(`${completed} ${text.slice(caret).trimStart()}`);
      setCaret(end);
    });
    field.current?.setSelectionRange(end, end);
  }

  function onKeyDown(event: KeyboardEvent<HTMLElement>): void {
    const { key, shiftKey, nativeEvent } = event;
    // Safari ends a composition before it reports the key that ended it, which it marks with this code.
    if (nativeEvent.isComposing || nativeEvent.keyCode === 229 || shiftKey) return;
    const move = { ArrowDown: 1, ArrowUp: items.length - 1 }[key];
    if (chosen && move !== undefined)
      setCursor({ typed, index: (index + move) % items.length, dismissed: false });
    else if ((chosen || note) && key === 'Escape') setCursor({ typed, index: 0, dismissed: true });
    else if (chosen && (key === 'Tab' || (key === 'Enter' && chosen.completed !== typed))) complete(chosen);
    else if (key === 'Enter') onSubmit(event.ctrlKey || event.metaKey);
    else if (key === 'Escape') leave(event.currentTarget);
    else return;
    event.preventDefault();
  }

  return (
    <div className="relative">
      {(chosen || note) && (
        <div className="absolute inset-x-0 bottom-full z-10 mb-2 rounded-lg border bg-raised p-1 shadow-lg">
          {note && (
            <p className="px-2 py-1.5 text-muted">
              {note} {remedy && <Button onClick={remedy.run}>{remedy.label}</Button>}
            </p>
          )}
          <ul
            id={listId}
            role="listbox"
            aria-label={t('composer.suggestions')}
            hidden={!chosen}
            className="max-h-[50dvh] overflow-y-auto"
          >
            {items.map((item, at) => (
              <li
                key={item.label}
                id={`${listId}-${at}`}
                ref={(option) => {
                  if (at === index) option?.scrollIntoView({ block: 'nearest' });
                }}
                role="option"
                aria-selected={at === index}
                className="flex cursor-pointer gap-3 rounded-md px-2 py-1.5 hover:bg-hover aria-selected:bg-hover"
                onMouseDown={(event) => event.preventDefault()}
                onClick={() => complete(item)}
              >
                <span className="max-w-full shrink-0 truncate">{item.label}</span>
                <span className="truncate text-muted">{item.hint}</span>
              </li>
            ))}
          </ul>
        </div>
      )}
      <textarea
        ref={field}
        aria-label={t('composer.message')}
        aria-autocomplete="list"
        aria-controls={chosen && listId}
        aria-activedescendant={chosen && `${listId}-${index}`}
        placeholder={t('composer.placeholder')}
        data-message-field
        autoFocus
        rows={2}
        value={text}
        className="block field-sizing-content max-h-[35dvh] min-h-14 w-full resize-none px-3.5 pt-3 text-base outline-none"
        onChange={({ target }) => {
          onChange(target.value);
          setCaret(target.selectionStart);
        }}
        onSelect={({ currentTarget }) => setCaret(currentTarget.selectionStart)}
        onKeyDown={onKeyDown}
        onPaste={(event) => {
          const { files, types } = event.clipboardData;
          const images = [...files].filter(({ type }) => type.startsWith('image/'));
          // Office programs add a picture of the text that was copied.
          if (images.length === 0 || (types.includes('text/plain') && types.includes('text/html'))) return;
          event.preventDefault();
          attachFiles(chatId, images);
        }}
      />
    </div>
  );
}
