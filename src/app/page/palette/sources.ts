import {
  FolderKanban,
  Keyboard,
  Languages,
  Lightbulb,
  MessagesSquare,
  Settings,
  SquareKanban,
  SquarePen,
  SquareSlash,
  SunMoon,
} from 'lucide-react';
import type { NavigateFunction } from 'react-router';
import { SECTIONS } from '@/app/page/sections';
import { PAGES } from '@/app/page/settings-screen';
import { runInComposer } from '@/features/chats/ui/composer/command-bridge';
import { COMMANDS } from '@/features/chats/ui/composer/commands';
import { BOARD, tasksWhere } from '@/features/work/contract';
import { parseCapture } from '@/features/work/ui/ideas/capture';
import { STATUS_ICONS } from '@/features/work/ui/tasks/task-look';
import { db } from '@/kit/db';
import { invoke } from '@/kit/engine';
import { t, type StringKey } from '@/kit/i18n';
import { showOverlay } from '@/kit/overlay';
import type { Choice } from '@/kit/picker';
import { LANGUAGE_NAMES, LANGUAGES, THEMES, usePreferences } from '@/kit/preferences';
import { isLive } from '@/store/live';

export interface Place {
  navigate: NavigateFunction;
  /** Whether a chat is on screen. */
  inChat: boolean;
}

interface Source {
  heading: StringKey;
  /** Read through a live query, once for each opening. */
  choices: (place: Place) => Choice[] | Promise<Choice[]>;
}

function commands({ navigate, inChat }: Place): Choice[] {
  const go = (to: string, label: string, icon: Choice['icon']): Choice => ({
    key: to,
    icon,
    label,
    run: () => navigate(to),
  });
  const slashed = (inChat ? COMMANDS : []).flatMap(({ name, description, choices = [] }) =>
    [`/${name}`, ...choices.map((choice) => `/${name} ${choice}`)].map((line) => ({
      key: `command:${line}`,
      icon: SquareSlash,
      label: line,
      detail: t(description),
      run: () => runInComposer(line),
    })),
  );
  return [
    go('/chat/new', t('chats.new'), SquarePen),
    {
      key: 'keys',
      icon: Keyboard,
      label: t('shortcuts.title'),
      keywords: '? keyboard shortcuts help 帮助',
      run: () => showOverlay('shortcuts'),
    },
    ...SECTIONS.filter(({ home }) => home !== '/chat/new').map(({ home, label, icon }) => ({
      ...go(home, t('palette.goTo', { place: t(label) }), icon),
      key: `section:${home}`,
    })),
    ...slashed,
    ...PAGES.map(({ name }) =>
      go(
        `/settings/${name}`,
        t('palette.setting', { name: t('nav.settings'), value: t(`settings.${name}`) }),
        Settings,
      ),
    ),
    ...THEMES.map((theme) => ({
      key: `theme:${theme}`,
      icon: SunMoon,
      label: t('palette.setting', { name: t('general.theme'), value: t(`general.theme.${theme}`) }),
      run: () => usePreferences.setState({ theme }),
    })),
    ...LANGUAGES.map((language) => ({
      key: `language:${language}`,
      icon: Languages,
      label: t('palette.setting', { name: t('general.language'), value: LANGUAGE_NAMES[language] }),
      keywords: 'language 语言',
      run: () => usePreferences.setState({ language }),
    })),
  ];
}

/** What Ctrl/Cmd+K looks through, in order. */
export const SOURCES: Source[] = [
  { heading: 'palette.commands', choices: commands },
  {
    heading: 'nav.chats',
    choices: async ({ navigate }) =>
      (await db.chats.orderBy('activeAt').reverse().toArray())
        .filter((chat) => chat.title && !chat.parentId && isLive(chat))
        .map(({ id, title }) => ({
          key: id,
          icon: MessagesSquare,
          label: title,
          run: () => navigate(`/chat/${id}`),
        })),
  },
  {
    heading: 'nav.projects',
    choices: async ({ navigate }) =>
      (await db.projects.toArray()).filter(isLive).map(({ id, name, description, group }) => ({
        key: id,
        icon: FolderKanban,
        label: name,
        detail: description,
        keywords: group,
        run: () => navigate(`/projects/${id}`),
      })),
  },
  {
    heading: 'nav.tasks',
    choices: async ({ navigate }) =>
      (await tasksWhere(db, 'planId', BOARD))
        .sort((a, b) => b.updatedAt - a.updatedAt)
        .map(({ id, title, description, status }) => ({
          key: id,
          icon: STATUS_ICONS[status],
          label: title,
          detail: description,
          run: () => navigate(`/tasks/${id}`),
        })),
  },
  {
    heading: 'nav.ideas',
    choices: async ({ navigate }) =>
      (await db.ideas.toArray())
        .filter(isLive)
        .reverse()
        .map(({ id, title, description, tags }) => ({
          key: id,
          icon: Lightbulb,
          label: title,
          detail: description,
          keywords: tags.map((tag) => `#${tag}`).join(' '),
          run: () => navigate(`/ideas/${id}`),
        })),
  },
];

/** What was typed, as something new. */
export function creations(title: string, { navigate }: Place): Choice[] {
  return [
    {
      key: 'new:idea',
      icon: Lightbulb,
      label: t('palette.newIdea', { title }),
      run: async () => navigate(`/ideas/${(await invoke('create_idea', parseCapture(title))).id}`),
    },
    {
      key: 'new:task',
      icon: SquareKanban,
      label: t('palette.newTask', { title }),
      run: async () => navigate(`/tasks/${(await invoke('create_task', { title })).id}`),
    },
    {
      key: 'new:project',
      icon: FolderKanban,
      label: t('palette.newProject', { title }),
      run: async () => navigate(`/projects/${(await invoke('create_project', { name: title })).id}`),
    },
  ];
}
