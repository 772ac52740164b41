import { z } from 'zod';
import { wakeIfWaiting } from '@/core/agent/runs';
import { MODES } from '@/core/chat/records';
import { modelInput } from '@/core/operations/inputs';
import { defineUserOperation } from '@/core/operations/operation';
import { defaultPolicyOf } from '@/core/operations/policy';
import { POLICIES, readSettings, writeSettings } from '@/core/operations/settings';
import type { ToolSummary } from '@/features/settings/contract';
import { allowedFileOperations } from './allowed-files';

const updateSettings = defineUserOperation({
  name: 'update_settings',
  description: 'Change settings.',
  input: z
    .object({
      defaultModel: modelInput,
      defaultMode: z.enum(MODES),
      stepLimit: z.int().min(1).max(10_000),
      outputLimit: z.int().min(1000).max(500_000),
      instructions: z.string().max(32_000),
      secretPatterns: z.string().max(32_000),
    })
    .partial(),
  risk: 'record',
  atomic: true,
  run: (changes, { db, now }) => writeSettings(db, changes, now()),
});

const setPolicy = defineUserOperation({
  name: 'set_policy',
  description: 'Allow a tool, make it ask, or deny it.',
  input: z.object({ name: z.string(), policy: z.enum(POLICIES) }),
  risk: 'record',
  atomic: true,
  async run({ name, policy }, context) {
    const { db, now } = context;
    await writeSettings(db, { policies: { ...(await readSettings(db)).policies, [name]: policy } }, now());
    for (const chatId of await db.runs.where('state.status').equals('waiting').primaryKeys()) {
      await wakeIfWaiting(context, chatId);
    }
  },
});

const listTools = defineUserOperation({
  name: 'list_tools',
  description: 'List the operations that the agent can call.',
  input: z.object({}),
  risk: 'read',
  needs: ['catalogue'],
  run: async (_input, { catalogue }): Promise<ToolSummary[]> =>
    [...catalogue.values()]
      // use_tool is an envelope. The policy of the tool inside it is what counts.
      .filter(({ name, reach }) => reach !== 'user' && name !== 'use_tool')
      .map((tool) => ({
        name: tool.name,
        description: tool.description,
        risk: tool.risk,
        defaultPolicy: defaultPolicyOf(tool),
      })),
});

export const settingsOperations = [updateSettings, setPolicy, listTools, ...allowedFileOperations] as const;
