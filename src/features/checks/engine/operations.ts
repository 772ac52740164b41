import { z } from 'zod';
import { rootChatId } from '@/core/chat/family';
import { chatInput } from '@/core/operations/inputs';
import { defineOperation, defineUserOperation } from '@/core/operations/operation';
import { MAX_CHECKS } from '@/features/checks/contract';
import { projectById } from '@/features/work/contract';

const runChecks = defineOperation({
  name: 'run_checks',
  description: "Run the project's checks (tests, types, lint) on the draft. What they write is thrown away.",
  input: z.object({}),
  risk: 'sandbox',
  needs: ['sandbox', 'search'],
  repeatable: true,
  reach: 'extra',
  run: async (_input, context) => (await import('./run-checks')).runChecks(context),
});

const stopChecks = defineUserOperation({
  name: 'stop_checks',
  description: "Stop a chat's running checks.",
  input: chatInput,
  risk: 'record',
  atomic: true,
  async run({ chat_id: chatId }, { db }) {
    await db.runningChecks.update(await rootChatId(db, chatId), { isStopped: true });
  },
});

const readChecks = defineUserOperation({
  name: 'read_checks',
  description: 'Say how the checks stand on the draft.',
  input: z.object({}),
  risk: 'read',
  run: async (_input, context) => (await import('./runs')).reportOn(context, await context.workspace()),
});

const readProjectChecks = defineUserOperation({
  name: 'read_project_checks',
  description: "List a project's checks.",
  input: z.object({ id: z.string() }),
  risk: 'read',
  async run({ id }, context) {
    const folder = await context.db.folders.get((await projectById(context.db, id))?.folderId ?? '');
    return folder ? (await import('./setup')).setupOf(context, folder, { projectId: id }) : null;
  },
});

const setChecks = defineUserOperation({
  name: 'set_checks',
  description: 'Save the checks of a project or a folder. Null goes back to the proposed ones.',
  input: z.object({
    id: z.string(),
    commands: z.array(z.string().trim().min(1).max(2000)).max(MAX_CHECKS).nullable(),
  }),
  risk: 'record',
  atomic: true,
  covers: ['commands'],
  async run({ id, commands }, { db, now }) {
    if (commands) await db.checkLists.put({ id, commands: [...new Set(commands)], updatedAt: now() });
    else await db.checkLists.bulkDelete([id, (await projectById(db, id))?.folderId ?? id]);
  },
});

export const checkOperations = [runChecks, stopChecks, readChecks, readProjectChecks, setChecks] as const;
