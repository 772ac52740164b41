import type { NavigateFunction } from 'react-router';
import type { StringKey } from '@/kit/i18n';
import { DeskhandError } from '@/base/errors';
import { MODES } from '@/core/chat/records';
import { undoTurn } from '@/features/changes/ui/undo';
import { forkChat } from '@/features/chats/ui/branches';
import { EXPORT_FORMATS, exportChat } from '@/features/interchange/ui/export-chat';
import { db } from '@/kit/db';
import { invoke } from '@/kit/engine';
import { showOverlay } from '@/kit/overlay';

export type Popup = 'model' | 'mode';

export interface CommandContext {
  chatId: string;
  navigate: NavigateFunction;
  open: (popup: Popup) => void;
  searchModels: (query: string) => void;
}

export interface Command {
  name: string;
  description: StringKey;
  /** What may follow the name. */
  choices?: readonly string[];
  run: (argument: string, context: CommandContext) => unknown;
}

async function setMode(argument: string, { chatId, open }: CommandContext): Promise<void> {
  if (!argument) return open('mode');
  const mode = MODES.find((name) => name === argument.toLowerCase());
  if (!mode)
    throw new DeskhandError('unknown_mode', `There is no mode "${argument}".`, { modes: MODES.join(', ') });
  await invoke('update_chat', { chat_id: chatId, mode });
}

async function setModel(argument: string, { chatId, open, searchModels }: CommandContext): Promise<void> {
  if (!argument) return open('model');
  const provider = (await db.providers.toArray()).find(({ models }) =>
    models.some(({ id }) => id === argument),
  );
  if (!provider) return searchModels(argument);
  await invoke('update_chat', { chat_id: chatId, model: { providerId: provider.id, model: argument } });
}

export const COMMANDS: Command[] = [
  { name: 'new', description: 'command.new', run: (_, { navigate }) => navigate('/chat/new') },
  { name: 'model', description: 'command.model', run: setModel },
  { name: 'mode', description: 'command.mode', choices: MODES, run: setMode },
  {
    name: 'compact',
    description: 'command.compact',
    run: (focus, { chatId }) => invoke('compact_context', { chat_id: chatId, focus }),
  },
  {
    name: 'clear',
    description: 'command.clear',
    run: (_, { chatId }) => invoke('clear_context', { chat_id: chatId }),
  },
  { name: 'fork', description: 'command.fork', run: (_, { chatId, navigate }) => forkChat(chatId, navigate) },
  { name: 'undo', description: 'command.undo', run: (_, { chatId }) => undoTurn({ chat_id: chatId }) },
  {
    name: 'export',
    description: 'command.export',
    choices: EXPORT_FORMATS,
    run: (format, { chatId }) => exportChat(chatId, format),
  },
  { name: 'help', description: 'command.help', run: () => showOverlay('shortcuts') },
];

/** Null for a message. One may well start with a path, so only a lone unknown word is taken for a typo. */
export function parseCommand(text: string): { command: Command; argument: string } | null {
  const [, name, argument = ''] = /^\/([\w-]+)(?:\s+(.*))?$/s.exec(text.trim()) ?? [];
  const command = COMMANDS.find((known) => known.name === name?.toLowerCase());
  if (command) return { command, argument };
  if (name && !argument)
    throw new DeskhandError('unknown_command', `There is no command /${name}.`, { name });
  return null;
}
