import { z } from 'zod';
import { found } from '@/base/errors';
import { clip } from '@/base/text';
import { postNote } from '@/core/agent/inbox';
import { saveChat } from '@/core/chat/chats';
import { readChatSettings } from '@/core/models/facts';
import { chatOf } from '@/core/operations/caller';
import { chatInput } from '@/core/operations/inputs';
import { defineOperation, defineUserOperation, type FeatureHooks } from '@/core/operations/operation';
import { writeSettings } from '@/core/operations/settings';
import type { SkillSummary } from '@/features/skills/contract';
import { atomically } from '@/store/db';
import { erase } from '@/store/erase';

/** Characters of the list in the prompt. Past it, descriptions are cut. */
const LIST_ROOM = 8000;
const LONGEST_DESCRIPTION = 1536;

const library = (): Promise<typeof import('./library')> => import('./library');

const named = z.object({ name: z.string().trim().min(1).max(100) });
const identified = named.extend({ origin: z.enum(['own', 'folder', 'built-in']) });
const bytes = z.instanceof(Uint8Array);

const loadSkill = defineOperation({
  name: 'load_skill',
  description: "Get a listed skill's instructions and files, before a task that it fits.",
  input: named,
  risk: 'read',
  repeatable: true,
  reach: 'core',
  run: async ({ name }, context) => ({
    text: await (await library()).loadSkill(context, chatOf(context.caller), name),
  }),
});

const startSkill = defineUserOperation({
  name: 'start_skill',
  description: "Load a skill for a chat's next message.",
  input: chatInput.extend({
    ...named.shape,
    arguments: z.string().default('').describe('What follows its command'),
  }),
  risk: 'record',
  covers: ['arguments'],
  async run({ chat_id: chatId, name, arguments: typed }, context) {
    await atomically(context.db, () => saveChat(context, chatId));
    const text = await (await library()).loadSkill(context, chatId, name, typed);
    const { outputLimit } = await readChatSettings(context.db, chatId);
    const shown =
      text.length > outputLimit ? `${clip(text, outputLimit)}\n[Cut. Read SKILL.md for the rest.]` : text;
    await postNote(
      context,
      chatId,
      `With /${name}, the user asks you to follow this skill. It is loaded already.\n\n${shown}`,
    );
  },
});

const listSkills = defineUserOperation({
  name: 'list_skills',
  description: "Every skill, with those in a chat's folders.",
  input: z.object({ chat_id: z.string().optional() }),
  risk: 'read',
  run: async ({ chat_id: chatId }, context): Promise<SkillSummary[]> =>
    (await (await library()).allSkills(context, chatId)).map(({ files: _files, ...summary }) => summary),
});

const readSkill = defineUserOperation({
  name: 'read_skill',
  description: "A skill's files.",
  input: identified,
  risk: 'read',
  async run({ name, origin }, context) {
    const skills = await (await library()).allSkills(context, context.caller.chatId);
    return found(
      skills.find((skill) => skill.name === name && skill.origin === origin),
      'skill',
    ).files();
  },
});

const saveSkill = defineUserOperation({
  name: 'save_skill',
  description: 'Store a skill that was written in the app.',
  input: z.object({
    files: z.array(z.object({ path: z.string().trim().max(300), bytes })),
    replaces: z.string().optional(),
    directory: z.string().optional().describe('Its name, if it states none'),
  }),
  risk: 'record',
  run: async (skill, context) => (await library()).storeSkills(context, [skill]),
});

const importSkills = defineUserOperation({
  name: 'import_skills',
  description: 'Store the skills in a ZIP file.',
  input: z.object({ bytes }),
  risk: 'record',
  run: async (input, context) => (await library()).importSkills(context, input.bytes),
});

const enableSkill = defineUserOperation({
  name: 'enable_skill',
  description: "Turn one of the user's skills, or a built-in one, on or off.",
  input: identified.extend({ enabled: z.boolean() }),
  risk: 'record',
  atomic: true,
  async run({ name, origin, enabled }, { db, now, settings }) {
    if (origin === 'own') {
      await db.skills.where({ name }).modify({ enabled, updatedAt: now() });
      return;
    }
    const others = (settings.disabledSkills ?? []).filter((other) => other !== name);
    await writeSettings(db, { disabledSkills: enabled ? others : [...others, name] }, now());
  },
});

const removeSkill = defineUserOperation({
  name: 'remove_skill',
  description: "Remove one of the user's skills.",
  input: named,
  risk: 'record',
  atomic: true,
  run: async ({ name }, context) =>
    erase(context, { skills: await context.db.skills.where({ name }).primaryKeys() }),
});

export const skillOperations = [
  loadSkill,
  startSkill,
  listSkills,
  readSkill,
  saveSkill,
  importSkills,
  enableSkill,
  removeSkill,
] as const;

export const skillHooks: FeatureHooks = {
  async situation(store, chatId) {
    const skills = await (await library()).usableSkills(store, chatId, 'model');
    const whole = skills.reduce((sum, { description }) => sum + description.length, 0) <= LIST_ROOM;
    return {
      Skills: skills
        .map(
          ({ name, description }) =>
            `- ${name}: ${clip(description, whole ? LONGEST_DESCRIPTION : Math.min(LONGEST_DESCRIPTION, LIST_ROOM / skills.length))}`,
        )
        .join('\n'),
    };
  },
};
