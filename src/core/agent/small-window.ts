import type { Situation } from '@/core/chat/records';
import { readFacts } from '@/core/models/facts';
import { readSettings } from '@/core/operations/settings';
import type { Db } from '@/store/db';
import { cutInstructions, isInstructionTopic } from './instruction-topics';

/** Up to this many tokens, the whole prompt would leave too little room for the work. */
const SMALL_WINDOW = 16_384;
const INSTRUCTIONS_LENGTH = 2000;

/** The core tools that a small window keeps. `find_tools` has the others. */
export const ESSENTIAL_TOOLS = [
  'read_file',
  'list_directory',
  'search_files',
  'write_file',
  'patch_file',
  'run_command',
  'find_tools',
  'use_tool',
];

export async function hasSmallWindow(db: Db, chatId: string): Promise<boolean> {
  const model = (await db.chats.get(chatId))?.model ?? (await readSettings(db)).defaultModel;
  return ((await readFacts(db, model)).contextWindow ?? Infinity) <= SMALL_WINDOW;
}

/** Without the list of skills, which a slash command still starts, and with only the start of a long instruction file. */
export function shortSituation({ Skills: _skills, ...situation }: Situation): Situation {
  return Object.fromEntries(
    Object.entries(situation).map(([topic, text]) => [
      topic,
      isInstructionTopic(topic) ? cutInstructions(text, INSTRUCTIONS_LENGTH) : text,
    ]),
  );
}
