import { z } from 'zod';
import { defineOperation, defineUserOperation } from '@/core/operations/operation';

const command = z.string().trim().min(1).max(2000);
const load = (): Promise<typeof import('./tools')> => import('./tools');

const startServer = defineOperation({
  name: 'start_server',
  description:
    'Start a Node web server, such as `npm start`, in the sandbox on the draft. It stays up, and restarts when files change. Reach it with curl or inspect_page.',
  input: z.object({
    command,
    first: z.array(command).max(5).optional().describe('Servers to start before it, such as a back end'),
    timeout: z.int().min(1).max(600).optional().describe('Seconds to wait for an answer, default 30'),
  }),
  risk: 'sandbox',
  needs: ['sandbox', 'search'],
  repeatable: false,
  reach: 'extra',
  run: async (input, context) => (await load()).start(input, context),
});

const stopServer = defineOperation({
  name: 'stop_server',
  description: "Stop the web server on a port, or all of this chat's.",
  input: z.object({ port: z.int().optional() }),
  risk: 'sandbox',
  repeatable: true,
  reach: 'extra',
  run: async ({ port }, context) => (await load()).stop(port, context),
});

const listServers = defineOperation({
  name: 'list_servers',
  description: "Read the state and the log of this chat's web servers.",
  input: z.object({}),
  risk: 'read',
  repeatable: true,
  reach: 'extra',
  run: async (_, context) => (await load()).list(context),
});

const controlServer = defineUserOperation({
  name: 'control_server',
  description: 'Stop or restart a server.',
  input: z.object({ id: z.string(), action: z.enum(['stop', 'restart']) }),
  risk: 'sandbox',
  needs: ['sandbox', 'search'],
  run: async (input, context) => (await load()).control(input, context),
});

const startDiskServers = defineUserOperation({
  name: 'start_disk_servers',
  description: "Run a chat's servers on the disk's files too, for a preview to compare.",
  input: z.object({ chat_id: z.string() }),
  risk: 'sandbox',
  needs: ['sandbox', 'search'],
  run: async ({ chat_id: chatId }, context) => (await import('./start')).startTwins(context, chatId),
});

export const serverOperations = [
  startServer,
  stopServer,
  listServers,
  controlServer,
  startDiskServers,
] as const;
