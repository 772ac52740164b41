import { fromBase64 } from '@exodus/bytes/base64.js';
import type { CallToolResult } from '@modelcontextprotocol/client';
import type { Bytes } from '@/base/entries';
import { DeskhandError } from '@/base/errors';
import { clip } from '@/base/text';
import { MAX_IMAGES } from '@/core/models/images';
import type { Context, Result } from '@/core/operations/operation';
import { showImages } from '@/core/operations/show-image';

type Part = CallToolResult['content'][number];

function imageIn(part: Part): string | undefined {
  if (part.type === 'image') return part.data;
  const isImage = part.type === 'resource' && part.resource.mimeType?.startsWith('image/');
  return isImage && 'blob' in part.resource ? part.resource.blob : undefined;
}

function textOf(part: Part): string {
  if (part.type === 'text') return part.text;
  if (part.type === 'resource_link') return `[${part.name}](${part.uri})`;
  if (part.type !== 'resource') return `[${part.mimeType}, which cannot be shown]`;
  return 'text' in part.resource ? part.resource.text : `[A file that is not text: ${part.resource.uri}]`;
}

/** What a tool has answered, as the model and its card get it. */
export async function resultOf(
  { content, structuredContent, isError }: CallToolResult,
  context: Context,
): Promise<Result<unknown>> {
  const files = new Map<Part, [string, Bytes]>();
  for (const part of isError ? [] : content) {
    const data = imageIn(part)?.replace(/\s/g, '');
    if (data && files.size < MAX_IMAGES) files.set(part, [`image ${files.size + 1}`, fromBase64(data)]);
  }
  const images = await showImages(context, [...files.values()], { forUser: true });
  const lines = content.map((part) => {
    const name = files.get(part)?.[0];
    return images.some((image) => image.name === name) ? `[${name}]` : textOf(part);
  });
  const text = lines.join('\n') || JSON.stringify(structuredContent ?? {});
  if (isError) throw new DeskhandError('mcp_error', text, { cause: clip(text, 300) });
  return { text, images, value: structuredContent };
}
