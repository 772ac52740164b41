import { clsx } from 'clsx';
import {
  Brain,
  Cpu,
  Gauge,
  HardDrive,
  Folder,
  Sparkles,
  Globe,
  Plug,
  GitBranch,
  SlidersHorizontal,
  SquareTerminal,
  Wrench,
} from 'lucide-react';
import type { ReactElement } from 'react';
import { Navigate, NavLink, useParams } from 'react-router';
import { DataPage } from '@/features/backup/ui/data-page';
import { SandboxPage } from '@/features/commands/ui/sandbox-page';
import { FoldersPage } from '@/features/folders/ui/folders-page';
import { GitPage } from '@/features/git/ui/git-page';
import { McpPage } from '@/features/mcp/ui/mcp-page';
import { MemoryPage } from '@/features/memory/ui/memory-page';
import { ModelsPage } from '@/features/providers/ui/models-page';
import { ProvidersPage } from '@/features/providers/ui/providers-page';
import { GeneralPage } from '@/features/settings/ui/general-page';
import { ToolsPage } from '@/features/settings/ui/tools-page';
import { SkillsPage } from '@/features/skills/ui/skills-page';
import { WebPage } from '@/features/web/ui/web-page';
import { t } from '@/kit/i18n';
import { DockedList, ScreenHeader } from '@/kit/layout';
import { Pane } from '@/kit/states';

/** Each is at `#/settings/<name>`, and gets the rest of the address. */
export const PAGES = [
  { name: 'general', icon: SlidersHorizontal, page: GeneralPage },
  { name: 'providers', icon: Cpu, page: ProvidersPage },
  { name: 'models', icon: Gauge, page: ModelsPage },
  { name: 'folders', icon: Folder, page: FoldersPage },
  { name: 'memory', icon: Brain, page: MemoryPage },
  { name: 'skills', icon: Sparkles, page: SkillsPage },
  { name: 'git', icon: GitBranch, page: GitPage },
  { name: 'sandbox', icon: SquareTerminal, page: SandboxPage },
  { name: 'tools', icon: Wrench, page: ToolsPage },
  { name: 'mcp', icon: Plug, page: McpPage },
  { name: 'web', icon: Globe, page: WebPage },
  { name: 'data', icon: HardDrive, page: DataPage },
] as const;

export function SettingsScreen(): ReactElement {
  const [name, detail] = (useParams()['*'] ?? '').split('/');
  const current = PAGES.find((page) => page.name === name);
  if (!current) return <Navigate to="/settings/general" replace />;
  return (
    <>
      <DockedList label={t('nav.settings')}>
        <h2 className="flex h-12 items-center px-4 font-semibold">{t('nav.settings')}</h2>
        {PAGES.map(({ name: page, icon: Icon }) => (
          <NavLink
            key={page}
            to={`/settings/${page}`}
            className={({ isActive }) =>
              clsx(
                'mx-2 flex h-8 items-center gap-2 rounded-md px-2 hover:bg-hover',
                isActive && 'bg-hover font-medium',
              )
            }
          >
            <Icon className="text-muted" />
            {t(`settings.${page}`)}
          </NavLink>
        ))}
      </DockedList>
      <main className="flex min-w-0 flex-1 flex-col">
        <ScreenHeader hasList title={t(`settings.${current.name}`)} />
        <div className="overflow-y-auto">
          <div className="mx-auto max-w-2xl space-y-6 p-4 md:p-8">
            <Pane resetKey={name}>
              <current.page detail={detail} />
            </Pane>
          </div>
        </div>
      </main>
    </>
  );
}
