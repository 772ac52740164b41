import { useEffect, useState } from 'react';
import { COMMANDS } from '@/features/chats/ui/composer/commands';
import type { SkillSummary } from '@/features/skills/contract';
import { attempt } from '@/kit/attempt';
import { invoke } from '@/kit/engine';
import { useArrivals } from '@/kit/folders/working-folder';
import { isStringKey, t } from '@/kit/i18n';

function isCommand(name: string): boolean {
  return COMMANDS.some((command) => command.name === name);
}

export function describeSkill({ name, description, origin }: SkillSummary): string {
  const key = `skill.${name}`;
  return origin === 'built-in' && isStringKey(key) ? t(key) : description;
}

/** The skills that have a slash command in this chat. They are listed afresh each time `wanted` turns true. */
export function useSkillCommands(chatId: string, wanted: boolean): SkillSummary[] {
  const [skills, setSkills] = useState<SkillSummary[]>([]);
  useEffect(() => {
    if (wanted) void attempt(() => invoke('list_skills', { chat_id: chatId }).then(setSkills));
  }, [chatId, wanted]);
  const enabled = skills.filter((skill) => skill.enabled && !isCommand(skill.name));
  return enabled.filter((skill) => enabled.find(({ name }) => name === skill.name) === skill);
}

/** Loads the skill that a message starts with. False if it starts with none. */
export async function startNamedSkill(chatId: string, text: string): Promise<boolean> {
  const name = /^\/([\w-]+)(\s|$)/.exec(text.trim())?.[1]?.toLowerCase();
  if (!name || isCommand(name)) return false;
  await useArrivals.getState()[chatId];
  const skills = await invoke('list_skills', { chat_id: chatId });
  // One that is faulty is tried too, so that the user is told why.
  if (!skills.some((skill) => skill.name === name && (skill.enabled || skill.fault))) return false;
  await invoke('start_skill', { chat_id: chatId, name });
  return true;
}
