import { z } from 'zod';
import type { Bytes } from '@/base/entries';
import { toFailure } from '@/base/errors';
import { resolvePath } from '@/base/paths';
import type { Host, HostAnswer, Job } from './protocol';

const path = z
  .string()
  .startsWith('/')
  .transform((written) => resolvePath(written, null));
const bytes = z.custom<Bytes>((value) => value instanceof Uint8Array);

const ARGUMENTS = {
  stat: z.tuple([path]),
  list: z.tuple([path]),
  read: z.tuple([path]),
  listKnown: z.tuple([path]),
  recall: z.tuple([]),
  search: z.tuple([
    z.array(z.tuple([path, z.string()])),
    z.object({ source: z.string(), flags: z.string() }),
  ]),
  write: z.tuple([path, bytes, z.object({ append: z.boolean().optional(), movedFrom: path.optional() })]),
  makeDirectory: z.tuple([path]),
  remove: z.tuple([path]),
  print: z.tuple([z.string(), z.int().min(0)]),
  part: z.tuple([z.string()]),
  connect: z.tuple([z.int()]),
  receive: z.tuple([z.int()]),
  send: z.tuple([z.int(), bytes.nullable()]),
  close: z.tuple([z.int()]),
  listen: z.tuple([z.int().min(1).max(65_535)]),
  unlisten: z.tuple([z.int()]),
  accept: z.tuple([]),
  python: z.tuple([]),
  wheels: z.tuple([]),
  invoke: z.tuple([z.string(), z.record(z.string(), z.unknown())]),
  exit: z.tuple([
    z.number().catch(1),
    bytes.optional(),
    z.map(z.string(), z.number()).optional().catch(undefined),
    z.object({ records: bytes.nullable(), reads: z.number() }).optional().catch({ records: null, reads: 0 }),
  ]),
} satisfies Record<keyof Host, z.ZodType>;

const request = z.object({ id: z.number(), method: z.keyof(z.object(ARGUMENTS)), args: z.unknown() });

/**
 * Starts `job`, and answers its runner. Whatever arrives may have been written by the model's code, so each
 * request is checked. Comlink would not do here: it lets the other side reach any property.
 */
export function serveRunner(port: MessagePort, job: Job, host: Partial<Host>): void {
  async function answer({ id, method, args }: z.output<typeof request>): Promise<HostAnswer> {
    try {
      const call = host[method] as (...checked: unknown[]) => Promise<unknown>;
      return { id, value: await call(...ARGUMENTS[method].parse(args)) };
    } catch (error) {
      return { id, failure: toFailure(error) };
    }
  }
  port.onmessage = async ({ data }) => {
    const parsed = request.safeParse(data);
    if (parsed.success) port.postMessage(await answer(parsed.data));
  };
  port.postMessage(job);
}
