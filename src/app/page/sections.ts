import {
  BookOpen,
  FolderKanban,
  House,
  Lightbulb,
  FolderOpen,
  MessagesSquare,
  ScrollText,
  Settings,
  SquareKanban,
  Trash,
  Workflow,
  Wrench,
  type LucideIcon,
} from 'lucide-react';
import { lazy, type ComponentType } from 'react';
import { ChatScreen } from '@/features/chats/ui/chat-screen';
import type { StringKey } from '@/kit/i18n';

export interface Section {
  route: string;
  /** Where its rail icon leads. */
  home: string;
  label: StringKey;
  icon: LucideIcon;
  screen: ComponentType;
  /** At the rail's far end. */
  utility?: boolean;
  /** On a phone, the others are in a menu. */
  onPhoneBar?: boolean;
}

/** Every screen, in rail order. All but the chat load on first use. */
export const SECTIONS: Section[] = [
  {
    route: '/home',
    home: '/home',
    label: 'nav.home',
    icon: House,
    onPhoneBar: true,
    screen: lazy(async () => ({ default: (await import('./home/home-screen')).HomeScreen })),
  },
  {
    route: '/chat/:id',
    home: '/chat/new',
    label: 'nav.chats',
    icon: MessagesSquare,
    onPhoneBar: true,
    screen: ChatScreen,
  },
  {
    route: '/projects/:id?',
    home: '/projects',
    label: 'nav.projects',
    icon: FolderKanban,
    onPhoneBar: true,
    screen: lazy(async () => ({
      default: (await import('@/features/work/ui/projects/projects-screen')).ProjectsScreen,
    })),
  },
  {
    route: '/tasks/:id?',
    home: '/tasks',
    label: 'nav.tasks',
    icon: SquareKanban,
    onPhoneBar: true,
    screen: lazy(async () => ({
      default: (await import('@/features/work/ui/tasks/tasks-screen')).TasksScreen,
    })),
  },
  {
    route: '/ideas/:id?',
    home: '/ideas',
    label: 'nav.ideas',
    icon: Lightbulb,
    screen: lazy(async () => ({
      default: (await import('@/features/work/ui/ideas/ideas-screen')).IdeasScreen,
    })),
  },
  {
    route: '/knowledge/:id?',
    home: '/knowledge',
    label: 'nav.knowledge',
    icon: BookOpen,
    screen: lazy(async () => ({
      default: (await import('@/features/knowledge/ui/knowledge-screen')).KnowledgeScreen,
    })),
  },
  {
    route: '/workflows/:id?/:runId?',
    home: '/workflows',
    label: 'nav.workflows',
    icon: Workflow,
    screen: lazy(async () => ({
      default: (await import('@/features/workflows/ui/workflows-screen')).WorkflowsScreen,
    })),
  },
  {
    route: '/files',
    home: '/files',
    label: 'nav.files',
    icon: FolderOpen,
    onPhoneBar: true,
    screen: lazy(async () => ({ default: (await import('@/features/files/ui/files-screen')).FilesScreen })),
  },
  {
    route: '/tools/:name?',
    home: '/tools',
    label: 'nav.tools',
    icon: Wrench,
    screen: lazy(async () => ({ default: (await import('@/features/tools/ui/tools-screen')).ToolsScreen })),
    utility: true,
  },
  {
    route: '/audit',
    home: '/audit',
    label: 'nav.audit',
    icon: ScrollText,
    screen: lazy(async () => ({ default: (await import('@/features/audit/ui/audit-screen')).AuditScreen })),
    utility: true,
  },
  {
    route: '/trash',
    home: '/trash',
    label: 'nav.trash',
    icon: Trash,
    screen: lazy(async () => ({ default: (await import('@/features/trash/ui/trash-screen')).TrashScreen })),
    utility: true,
  },
  {
    route: '/settings/*',
    home: '/settings/providers',
    label: 'nav.settings',
    icon: Settings,
    screen: lazy(async () => ({ default: (await import('./settings-screen')).SettingsScreen })),
    utility: true,
  },
];
