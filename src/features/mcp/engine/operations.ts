import { z } from 'zod';
import { readDevice, writeDevice } from '@/store/device-records';

import { defineUserOperation, type FeatureHooks } from '@/core/operations/operation';
import { callExposed, exposedTools, refusal } from './exposed';
import { watchRelay } from './relay-link';
import { mcpOperationsIn, serverOperations } from './servers';

const setExposure = defineUserOperation({
  name: 'set_exposure',
  description:
    'Choose how other agents can reach the records of Deskhand: through the relay, WebMCP, or not at all.',
  input: z.object({ relay_port: z.int().min(1024).max(65_535).nullable(), web_mcp: z.boolean() }),
  risk: 'record',
  atomic: true,
  async run({ relay_port: relayPort, web_mcp: webMcp }, { db }) {
    const earlier = await readDevice(db, 'exposure');
    const lastPort = relayPort ?? earlier?.relayPort ?? earlier?.lastPort;
    await writeDevice(db, 'exposure', { relayPort, lastPort, webMcp });
  },
});

const decidePairing = defineUserOperation({
  name: 'decide_pairing',
  description: 'Confirm a pairing with another agent, or refuse or end it.',
  input: z.object({ id: z.string(), confirm: z.boolean() }),
  risk: 'record',
  atomic: true,
  async run({ id, confirm }, { db, now }) {
    await (confirm ? db.pairings.update(id, { confirmed: 1, updatedAt: now() }) : db.pairings.delete(id));
  },
});

const listExposedTools = defineUserOperation({
  name: 'list_exposed_tools',
  description: 'List the tools that other agents can call.',
  input: z.object({}),
  risk: 'read',
  needs: ['catalogue'],
  run: async (_input, { catalogue }) => exposedTools(catalogue),
});

const callFromWebMcp = defineUserOperation({
  name: 'call_from_web_mcp',
  description: "Pass on a call that the browser's own agent made through WebMCP.",
  input: z.object({ name: z.string(), input: z.unknown() }),
  risk: 'read',
  needs: ['catalogue', 'otherCallers'],
  run: async (call, context) =>
    (await readDevice(context.db, 'exposure'))?.webMcp
      ? callExposed(context, { ...call, client: 'WebMCP', readOnly: false })
      : refusal('The user has turned WebMCP off.'),
});

export const mcpOperations = [
  ...serverOperations,
  setExposure,
  decidePairing,
  listExposedTools,
  callFromWebMcp,
] as const;

export const mcpHooks: FeatureHooks = { operations: mcpOperationsIn, watch: watchRelay };
