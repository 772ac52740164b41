import { DeskhandError } from '@/base/errors';
import { MODES } from '@/core/chat/records';
import type { CommandContext, SlashCommand } from '@/features/chats/contract';
import { forkChat } from '@/features/chats/ui/branches';
import { db } from '@/kit/db';
import { invoke } from '@/kit/engine';
import { useArrivals } from '@/kit/folders/working-folder';
import { showOverlay } from '@/kit/overlay';
import { listOf, type Ranked } from '@/kit/slots';
import { handBack, prefillNewChat } from './hand-back';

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

function startNew(text: string, { openChat }: CommandContext): void {
  if (location.hash.startsWith('#/chat/new')) return handBack('new', text);
  if (text) prefillNewChat(text);
  openChat('new');
}

export const COMMANDS: Ranked<SlashCommand>[] = [
  { rank: 10, name: 'new', description: 'command.new', usesText: true, run: startNew },
  { rank: 20, name: 'model', description: 'command.model', usesText: true, run: setModel },
  { rank: 30, name: 'mode', description: 'command.mode', choices: MODES, run: setMode },
  {
    rank: 40,
    name: 'compact',
    description: 'command.compact',
    usesText: true,
    run: (focus, { chatId }) => invoke('compact_context', { chat_id: chatId, focus }),
  },
  {
    rank: 50,
    name: 'clear',
    description: 'command.clear',
    run: (_, { chatId }) => invoke('clear_context', { chat_id: chatId }),
  },
  {
    rank: 60,
    name: 'fork',
    description: 'command.fork',
    run: async (_, { chatId, openChat }) => openChat(await forkChat(chatId)),
  },
  { rank: 90, name: 'help', description: 'command.help', run: () => showOverlay('shortcuts') },
];

export function commandNamed(name: string | undefined): SlashCommand | undefined {
  return listOf('chat.commands').find((known) => known.name === name);
}

/** Prepares the chat for a message that starts with a source's command. False if it starts with none. */
export async function startNamedCommand(chatId: string, text: string): Promise<boolean> {
  const [, typed, argument = ''] = /^\/([^\s/]+)(?:\s+(.*))?$/s.exec(text.trim()) ?? [];
  const name = typed?.toLowerCase();
  if (!name || commandNamed(name)) return false;
  await useArrivals.getState()[chatId];
  for (const { start } of listOf('chat.commandSources')) if (await start(chatId, name, argument)) return true;
  return false;
}

/** Null for a message. One may well start with a path, so only a lone unknown word is taken for a typo. */
export function parseCommand(text: string): { command: SlashCommand; argument: string } | null {
  const [, name, argument = ''] = /^\/([\w-]+)(?:\s+(.*))?$/s.exec(text.trim()) ?? [];
  const command = commandNamed(name?.toLowerCase());
  if (command) return { command, argument };
  if (name && !argument)
    throw new DeskhandError('unknown_command', `There is no command /${name}.`, { name });
  return null;
}
