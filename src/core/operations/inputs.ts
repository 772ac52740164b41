import { z } from 'zod';
import type { Bytes } from '@/base/entries';

export const chatInput = z.object({ chat_id: z.uuid() });

export const modelInput = z.object({ providerId: z.string(), model: z.string().trim().min(1).max(300) });

export const fileChangeInput = z.object({
  path: z.string(),
  before: z.string().nullable(),
  after: z.string().nullable(),
});

export const directoryInput = z.custom<FileSystemDirectoryHandle>(
  (value) => value instanceof FileSystemDirectoryHandle,
);

export const webAddressInput = z
  .url({ protocol: /^https?$/ })
  .max(4000)
  .refine((url) => !/^\w+:\/*[^/]*@/.test(url), 'An address cannot hold a login');

/** Text that the user has typed over a file. */
export const editInput = z.object({
  text: z.string(),
  original: z
    .custom<Bytes>((value) => value instanceof Uint8Array)
    .describe('The bytes that the edit started from'),
  encoding: z.string().optional(),
  over: z
    .string()
    .nullable()
    .optional()
    .describe('A later version that the user has chosen to replace. Null is a file that is gone'),
});
