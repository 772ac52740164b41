import type { CommandSource } from '@/features/chats/contract';
import { commandNameOf, type SkillSummary } from '@/features/skills/contract';
import { invoke } from '@/kit/engine';
import { isStringKey, t } from '@/kit/i18n';

export function describeSkill({ name, description, origin }: SkillSummary): string {
  const key = `skill.${name}`;
  return origin === 'built-in' && isStringKey(key) ? t(key) : description;
}

/** Each enabled skill is a slash command, which loads it, and so is each command file of a folder. */
export const SKILL_COMMANDS: CommandSource = {
  list: async (chatId) =>
    (await invoke('list_skills', { chat_id: chatId }))
      .filter(({ enabled, onlyFor }) => enabled && onlyFor !== 'model')
      .map((skill) => ({
        name: skill.name,
        hint: [skill.argumentHint, describeSkill(skill)].filter(Boolean).join(' · '),
      })),
  async start(chatId, typed, argument) {
    const name = commandNameOf(typed);
    const skills = await invoke('list_skills', { chat_id: chatId });
    // One that is faulty is tried too, so that the user is told why.
    if (
      !skills.some(
        (skill) => skill.name === name && (skill.fault || (skill.enabled && skill.onlyFor !== 'model')),
      )
    )
      return false;
    await invoke('start_skill', { chat_id: chatId, name, arguments: argument });
    return true;
  },
};
