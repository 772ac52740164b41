import { useEffect, useState } from 'react';
import { toFailure } from '@/base/errors';
import type { SkillSummary } from '@/features/skills/contract';
import { describeSkill, useSkillCommands } from '@/features/skills/ui/slash';
import { bestPaths } from '@/kit/best-paths';
import { invoke } from '@/kit/engine';
import { describeFailure, t } from '@/kit/i18n';
import { COMMANDS } from './commands';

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
}

function commandSuggestions(typed: string, skills: SkillSummary[]): Suggestion[] {
  const [, name, argument] = /^\/([\w-]*)(?: +(\S*))?$/.exec(typed.toLowerCase()) ?? [];
  if (name === undefined) return [];
  if (argument !== undefined) {
    const choices = COMMANDS.find((command) => command.name === name)?.choices ?? [];
    return choices
      .filter((choice) => choice.startsWith(argument))
      .map((label) => ({ label, completed: `/${name} ${label}` }));
  }
  return [
    ...COMMANDS.map((command) => ({ name: command.name, hint: t(command.description) })),
    ...skills.map((skill) => ({ name: skill.name, hint: describeSkill(skill) })),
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
  const query = /(?:^|[\s(（，。])@([^\s"]*)$/.exec(typed.slice(-300))?.[1];
  const mentioning = query !== undefined;
  const skills = useSkillCommands(chatId, /^\/[\w-]*$/.test(typed));
  const [files, setFiles] = useState<{ paths: string[]; fault?: string }>();
  useEffect(() => {
    // Listed afresh for each mention, and filtered here for each key.
    if (!mentioning) return;
    invoke('list_paths', {}, chatId).then(
      (paths) => setFiles({ paths }),
      (error: unknown) => {
        const failure = toFailure(error);
        // A new chat has no row until it is given a folder.
        setFiles({
          paths: [],
          fault: failure.code === 'missing_record' ? undefined : describeFailure(failure),
        });
      },
    );
  }, [chatId, mentioning]);

  if (query === undefined) return { items: commandSuggestions(typed, skills) };
  const start = typed.slice(0, typed.length - query.length);
  const items = bestPaths(files?.paths ?? [], query, MAX_FILES).map((path) => ({
    label: path,
    completed: start + (/^[\w./-]*\w$/.test(path) ? path : `"${path}"`),
  }));
  return {
    items,
    note: items.length > 0 ? undefined : (files?.fault ?? t(files ? 'composer.noFiles' : 'common.loading')),
  };
}
