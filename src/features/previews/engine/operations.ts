import { z } from 'zod';
import { defineOperation, defineUserOperation } from '@/core/operations/operation';
import type { Site } from '@/features/previews/contract';
import type { PageRequest } from '@/sandbox/page/protocol';

const text = z.string().max(10_000).optional();
const step = z.strictObject({
  type: text,
  into: text,
  click: text,
  press: text,
  wait: z.number().min(0).max(30).optional(),
});

const inspectPage = defineOperation({
  name: 'inspect_page',
  description:
    'Open a web page from the draft in a browser, click and type, and see its text, controls, console errors, failed requests and a screenshot. Each call loads it afresh.',
  input: z
    .object({
      url: z.string().optional().describe('Of a server from start_server'),
      path: z.string().optional().describe("An HTML file. A Vite project's index.html needs no server"),
      steps: z
        .array(step)
        .max(30)
        .optional()
        .describe(
          'Such as {"type":"Ann","into":"Name"}, {"click":"Save"}, {"press":"Enter"}, {"wait":2}. Name a control, or give a CSS selector',
        ),
      phone: z.boolean().optional().describe("At a phone's width"),
    })
    .refine(({ url, path }) => !url !== !path, 'Give either url or path.'),
  risk: 'sandbox',
  needs: ['sandbox', 'search'],
  repeatable: true,
  reach: 'extra',
  run: async ({ url, path = '', steps = [], phone = false }, context) =>
    (await import('./inspect')).inspect({ target: url ? { url } : { path }, steps, phone }, context),
});

const openPreview = defineUserOperation({
  name: 'open_preview',
  description: 'Find where the preview of a page starts.',
  input: z.object({
    target: z.union([z.object({ path: z.string() }), z.object({ url: z.string() })]),
    side: z.enum(['draft', 'disk']),
  }),
  risk: 'read',
  async run({ target, side }, context) {
    const { chatId } = await context.workspace();
    return (await import('./site')).siteOf(context, { chatId, side }, target);
  },
});

const loadForPreview = defineUserOperation({
  name: 'load_for_preview',
  description: 'Answer a request of a previewed page.',
  input: z.object({ site: z.custom<Site>(), request: z.custom<PageRequest>() }),
  risk: 'read',
  needs: ['sandbox', 'search'],
  run: async ({ site, request }, context) => (await import('./site')).loadFrom(context, site, request),
});

const loadPreviewScript = defineUserOperation({
  name: 'load_preview_script',
  description: 'Get the script that shows a previewed page, or the one that draws it.',
  input: z.object({ name: z.enum(['page', 'picture']) }),
  risk: 'read',
  needs: ['sandbox'],
  run: ({ name }, { sandbox, signal }) => sandbox.part(name, () => {}, signal),
});

const listPages = defineUserOperation({
  name: 'list_pages',
  description: "List the HTML pages near the top of a chat's working folder.",
  input: z.object({}),
  risk: 'read',
  run: async (_, context) => (await import('./pages')).pagesOf(await context.workspace()),
});

export const previewOperations = [
  inspectPage,
  openPreview,
  loadForPreview,
  loadPreviewScript,
  listPages,
] as const;
