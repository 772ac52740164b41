import { Command } from 'cmdk';
import type { LucideIcon } from 'lucide-react';
import { useState, type ReactElement, type ReactNode } from 'react';
import { attempt } from './attempt';
import { Dialog } from './dialog';
import { t } from './i18n';
import { PlainText } from './plain-text';
import { Loading } from './states';

export interface Choice {
  key: string;
  icon: LucideIcon;
  label: string;
  /** Markdown, which is shown without its marks. */
  detail?: string;
  /** In place of `detail`: text whose odd parts are what matched. */
  snippet?: string[];
  /** More text to find it by. */
  keywords?: string;
  run: () => unknown;
}

export interface ChoiceGroup {
  heading?: string;
  choices: Choice[];
}

export function wordsOf(query: string): string[] {
  return query.toLowerCase().split(/\s+/).filter(Boolean);
}

export function hasWords(text: string, words: string[]): boolean {
  const lower = words.length > 0 ? text.toLowerCase() : '';
  return words.every((word) => lower.includes(word));
}

/** The first `limit` that have every word. Those that have them in their label come first. */
export function bestChoices(choices: Choice[], query: string, limit: number): Choice[] {
  const words = wordsOf(query);
  const best = choices.filter(({ label }) => hasWords(label, words)).slice(0, limit);
  for (const choice of choices) {
    if (best.length === limit) break;
    const { label, detail = '', keywords = '' } = choice;
    if (!hasWords(label, words) && hasWords(`${label} ${detail} ${keywords}`, words)) best.push(choice);
  }
  return best;
}

interface PickerProps {
  title: string;
  /** Undefined while loading. */
  search: ((query: string) => ChoiceGroup[]) | undefined;
  onQuery?: (query: string) => void;
  /** Shown below the field. */
  filters?: ReactNode;
  onClose: () => void;
}

/** A dialog in which to find one thing among any number, from the keyboard. */
export function Picker({ title, search, onQuery, filters, onClose }: PickerProps): ReactElement {
  const [query, setQuery] = useState('');
  const [wanted, setWanted] = useState('');
  const groups = search?.(query).filter(({ choices }) => choices.length > 0);
  const keys = groups?.flatMap(({ choices }) => choices.map(({ key }) => key)) ?? [];
  return (
    <Dialog wide title={title} onClose={onClose}>
      <Command
        label={title}
        shouldFilter={false}
        loop
        vimBindings={false}
        value={keys.includes(wanted) ? wanted : (keys[0] ?? '')}
        onValueChange={setWanted}
      >
        <Command.Input
          autoFocus
          value={query}
          onValueChange={(next) => {
            setQuery(next);
            onQuery?.(next);
            setWanted('');
          }}
          placeholder={t('common.search')}
          className="h-9 w-full rounded-md border bg-raised px-2.5"
        />
        {/* The list must not take the keys that work these controls. */}
        <div onKeyDown={(event) => event.key !== 'Escape' && event.stopPropagation()}>{filters}</div>
        <Command.List label={title} className="mt-2 max-h-[55dvh] overflow-y-auto">
          {!groups && <Loading />}
          {groups?.length === 0 && <p className="p-6 text-center text-muted">{t('common.noMatch')}</p>}
          {groups?.map(({ heading, choices }) => (
            <Command.Group
              key={heading ?? ''}
              heading={heading && <p className="px-2 pt-2 pb-1 text-xs font-medium text-muted">{heading}</p>}
            >
              {choices.map(({ key, icon: Icon, label, detail, snippet, run }) => (
                <Command.Item
                  key={key}
                  value={key}
                  className="flex h-8 cursor-pointer items-center gap-2 rounded-md px-2 data-[selected=true]:bg-hover"
                  onSelect={() => {
                    onClose();
                    void attempt(async () => run());
                  }}
                >
                  <Icon className="text-muted" />
                  <span className={snippet ? 'max-w-1/3 shrink-0 truncate' : 'truncate'}>{label}</span>
                  <span className="flex-1 truncate text-muted">
                    {detail && <PlainText markdown={detail} />}
                    {snippet?.map((part, index) =>
                      index % 2 ? (
                        <mark key={index} className="rounded-sm bg-warn-soft font-medium text-ink">
                          {part}
                        </mark>
                      ) : index === 0 && snippet.length > 1 ? (
                        // What comes before the match is cut at its start, so that the match stays in view.
                        <span
                          key={index}
                          dir="rtl"
                          className="inline-block max-w-2/5 overflow-hidden align-bottom text-ellipsis whitespace-pre"
                        >
                          <bdi dir="ltr">{part}</bdi>
                        </span>
                      ) : (
                        part
                      ),
                    )}
                  </span>
                </Command.Item>
              ))}
            </Command.Group>
          ))}
        </Command.List>
      </Command>
    </Dialog>
  );
}

const CHOICES_SHOWN = 50;

interface ListPickerProps extends Pick<PickerProps, 'title' | 'onClose'> {
  /** Undefined while loading. */
  choices: Choice[] | undefined;
}

/** A `Picker` over one plain list. */
export function ListPicker({ choices, ...props }: ListPickerProps): ReactElement {
  return (
    <Picker
      search={choices && ((query) => [{ choices: bestChoices(choices, query, CHOICES_SHOWN) }])}
      {...props}
    />
  );
}
