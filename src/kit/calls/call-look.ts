import {
  BookOpen,
  Bot,
  Brain,
  FileCode,
  FilePen,
  FilePlus,
  FileSymlink,
  FileText,
  FileX,
  FolderKanban,
  FolderTree,
  GitCommitHorizontal,
  Globe,
  Info,
  Lightbulb,
  ListChecks,
  Presentation,
  Search,
  Sheet,
  Sparkles,
  SquareKanban,
  SquareTerminal,
  Workflow,
  Wrench,
  type LucideIcon,
} from 'lucide-react';
import type { Call, Card } from '@/core/chat/records';
import { requestOf } from '@/core/operations/call-request';
import { isStringKey, t } from '@/kit/i18n';

interface Look {
  icon: LucideIcon;
  /** The arguments that say what a call is about. */
  about: string[];
}

/** Each also has the strings `tool.<name>` and `tool.<name>.done`. Any other tool gets a plain line. */
const LOOKS: Record<string, Look> = {
  read_file: { icon: FileText, about: ['path'] },
  list_directory: { icon: FolderTree, about: ['path', 'glob'] },
  search_files: { icon: Search, about: ['pattern'] },
  search_history: { icon: Search, about: ['query'] },
  web_fetch: { icon: Globe, about: ['url'] },
  http_request: { icon: Globe, about: ['method', 'url'] },
  web_search: { icon: Globe, about: ['query'] },
  save_workflow: { icon: Workflow, about: ['name'] },
  write_file: { icon: FilePlus, about: ['path'] },
  patch_file: { icon: FilePen, about: ['path'] },
  rename_file: { icon: FileSymlink, about: ['path', 'new_path'] },
  delete_file: { icon: FileX, about: ['path'] },
  run_command: { icon: SquareTerminal, about: ['command'] },
  run_python: { icon: FileCode, about: ['code'] },
  git_commit: { icon: GitCommitHorizontal, about: ['message'] },
  file_info: { icon: Info, about: ['path'] },
  task_manager: { icon: ListChecks, about: ['title'] },
  delegate: { icon: Bot, about: ['task'] },
  create_task: { icon: SquareKanban, about: ['title'] },
  create_idea: { icon: Lightbulb, about: ['title'] },
  create_project: { icon: FolderKanban, about: ['name'] },
  create_docx: { icon: FileText, about: ['path'] },
  create_xlsx: { icon: Sheet, about: ['path'] },
  create_pptx: { icon: Presentation, about: ['path'] },
  load_skill: { icon: Sparkles, about: ['name'] },
  read_memory: { icon: Brain, about: ['title'] },
  propose_memory: { icon: Brain, about: ['title', 'text'] },
  search_knowledge: { icon: BookOpen, about: ['query'] },
  create_knowledge_source: { icon: BookOpen, about: ['name'] },
  create_knowledge: { icon: BookOpen, about: ['title'] },
  find_tools: { icon: Wrench, about: ['query'] },
};

function lookOf(name: string): Look {
  return (Object.hasOwn(LOOKS, name) && LOOKS[name]) || { icon: Wrench, about: [] };
}

export function iconOf(name: string): LucideIcon {
  return lookOf(name).icon;
}

export function toolTitle(name: string): string {
  const key = `tool.${name}`;
  return isStringKey(key) ? t(key) : name.replaceAll('_', ' ');
}

export function topicOf(call: Call): string {
  const { name, input } = requestOf(call);
  const values = lookOf(name).about.map((field) => input?.[field]);
  const topic = values
    .filter((value) => typeof value === 'string')
    .join(name === 'rename_file' ? ' → ' : ' ');
  return name === 'list_directory' && /^\.?$/.test(topic) ? t('tool.workingFolder') : topic.slice(0, 300);
}

/** One line for calls of one tool. It uses the past tense only for what really happened. */
export function summaryOf(name: string, calls: Call[]): string {
  const topics = [...new Set(calls.map(topicOf))].filter(Boolean);
  const happened = calls.every(
    ({ state }) => state.status === 'done' && ['ok', 'applied', 'drafted'].includes(state.outcome),
  );
  const names = topics.slice(0, 10).join(', ');
  const key = `tool.${name}.done`;
  if (happened && isStringKey(key)) return t(key, { count: topics.length, names });
  return names ? t('tool.about', { tool: toolTitle(name), names }) : toolTitle(name);
}

export function describeCard(card: Card): string {
  switch (card.kind) {
    case 'read':
      return card.to - card.from + 1 < card.total
        ? t('card.lines', card)
        : t('card.wholeFile', { count: card.total });
    case 'command':
      return card.exitCode === 0 ? '' : t('card.exitCode', { code: card.exitCode });
    case 'delegate':
      return t('delegate.finished');
    case 'listing':
      return t('card.entries', { count: card.count });
    case 'matches':
      return t('card.matches', { count: card.count });
  }
}
