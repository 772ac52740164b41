import { useCallback, useEffect, useState } from 'react';
import { toFailure, type Failure } from '@/base/errors';
import type { CommandSource } from '@/features/chats/contract';
import { attempt, remedyFor } from '@/kit/attempt';
import { bestPaths } from '@/kit/best-paths';
import { invoke } from '@/kit/engine';
import { describeFailure, t } from '@/kit/i18n';
import { listOf } from '@/kit/slots';
import type { Toast } from '@/kit/toasts';
import { commandNamed } from './commands';

const MAX_FILES = 8;

export interface Suggestion {
  label: string;
  hint?: string;
  /** What the text before the caret becomes. */
  completed: string;
}

interface Suggestions {
  items: Suggestion[];
  /** Shown in place of items. */
  note?: string;
  /** The step that mends what the note says. */
  remedy?: Toast['action'];
}

type Listed = Awaited<ReturnType<CommandSource['list']>>;

/** The commands that this chat has besides the fixed ones. They are listed afresh each time `wanted` turns true. */
function useChatCommands(chatId: string, wanted: boolean): Listed {
  const [listed, setListed] = useState<Listed>([]);
  useEffect(() => {
    if (!wanted) return;
    void attempt(async () =>
      setListed((await Promise.all(listOf('chat.commandSources').map(({ list }) => list(chatId)))).flat()),
    );
  }, [chatId, wanted]);
  return listed.filter(
    (one) => !commandNamed(one.name) && listed.find(({ name }) => name === one.name) === one,
  );
}

function commandSuggestions(typed: string, ofChat: Listed): Suggestion[] {
  const [, name, argument] = /^\/([^\s/]*)(?: +(\S*))?$/.exec(typed.toLowerCase()) ?? [];
  if (name === undefined) return [];
  if (argument !== undefined) {
    const choices = commandNamed(name)?.choices ?? [];
    return choices
      .filter((choice) => choice.startsWith(argument))
      .map((label) => ({ label, completed: `/${name} ${label}` }));
  }
  return [
    ...listOf('chat.commands').map((command) => ({ name: command.name, hint: t(command.description) })),
    ...ofChat,
  ]
    .filter((command) => command.name.startsWith(name))
    .sort((a, b) => Number(b.name === name) - Number(a.name === name))
    .map((command) => ({
      label: `/${command.name}`,
      hint: command.hint,
      completed: `/${command.name}`,
    }));
}

/** Completions for the text before the caret: a slash command, or a file after `@`. */
export function useSuggestions(chatId: string, typed: string): Suggestions {
  const query = /(?<![\w.+@/`'"-])@([^\s"]*)$/.exec(typed.slice(-300))?.[1];
  const mentioning = query !== undefined;
  const ofChat = useChatCommands(chatId, /^\/[^\s/]*$/.test(typed));
  const [files, setFiles] = useState<{ paths: string[]; failure?: Failure }>();
  const list = useCallback(
    () =>
      invoke('list_paths', {}, chatId).then(
        (paths) => setFiles({ paths }),
        (error: unknown) => {
          const failure = toFailure(error);
          // A new chat has no row until it is given a folder.
          setFiles({ paths: [], failure: failure.code === 'missing_record' ? undefined : failure });
        },
      ),
    [chatId],
  );
  useEffect(() => {
    // Listed afresh for each mention, and filtered here for each key.
    if (mentioning) void list();
  }, [list, mentioning]);

  if (query === undefined) return { items: commandSuggestions(typed, ofChat) };
  const start = typed.slice(0, typed.length - query.length);
  const items = bestPaths(files?.paths ?? [], query, MAX_FILES).map((path) => ({
    label: path,
    completed: start + (/^[\w./-]*\w$/.test(path) ? path : `"${path}"`),
  }));
  if (files?.failure)
    return { items, note: describeFailure(files.failure), remedy: remedyFor(files.failure, list) };
  return { items, note: items.length > 0 ? undefined : t(files ? 'composer.noFiles' : 'common.loading') };
}
