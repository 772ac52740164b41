import { z } from 'zod';
import type { Mention } from '@/core/chat/records';

export interface ForeignCall {
  id: string;
  name: string;
  arguments: string;
}

export type ForeignMessage =
  | { role: 'user'; text: string; mentions?: Mention[] }
  /** What the other app told its model, such as a summary. */
  | { role: 'note'; text: string }
  | { role: 'assistant'; text: string; reasoning: string; calls: ForeignCall[]; model?: string };

/** A node of another app's tree. One without a message only links its children to its parent. */
export interface ForeignNode {
  id: string;
  parent: string | null;
  time?: number;
  message?: ForeignMessage;
  /** Nodes of one group are parts of one reply. */
  group?: string;
}

export interface ForeignChat {
  source: 'Deskhand' | 'ChatGPT' | 'Claude' | 'Claude Code' | 'Codex' | 'pi';
  id: string;
  title?: string;
  nodes: ForeignNode[];
  /** The end of the branch in use. By default the last node. */
  leaf?: string;
  /** By the id of their call. */
  results: Map<string, { text: string; failed: boolean }>;
}

export type SkipKind = 'media' | 'citations' | 'system' | 'subAgents' | 'unknownParts' | 'damaged' | 'empty';

/** Counts something that cannot be carried over. */
export type Skip = (kind: SkipKind) => void;

/** These formats change without notice, so a field of an unexpected type counts as absent. */
export function maybe<Shape extends z.ZodType>(shape: Shape): z.ZodCatch<z.ZodOptional<Shape>> {
  return shape.optional().catch(undefined);
}

export const maybeText = maybe(z.string());
export const maybeDate = maybe(z.string().transform(Date.parse).pipe(z.number()));

/** The content blocks of Anthropic's messages, of OpenAI's Responses and of pi, which differ only in names. */
const blockShape = z.object({
  type: z.string(),
  text: maybeText,
  thinking: maybeText,
  id: maybeText,
  name: maybeText,
  input: z.unknown().optional(),
  arguments: z.unknown().optional(),
  tool_use_id: maybeText,
  is_error: maybe(z.boolean()),
  content: z.unknown().optional(),
});

export type Block = z.output<typeof blockShape>;

export function blocksOf(content: unknown): Block[] {
  const parts: unknown[] = Array.isArray(content)
    ? content
    : content === undefined || content === null
      ? []
      : [content];
  return parts.map((part) =>
    typeof part === 'string'
      ? { type: 'text', text: part }
      : (blockShape.safeParse(part).data ?? { type: '' }),
  );
}

const CALLS = ['tool_use', 'toolCall'];
/** Read elsewhere, or with nothing in them for a reader. */
const NOT_TEXT = [...CALLS, 'tool_result', 'thinking', 'redacted_thinking', 'token_budget'];

export function textOf(blocks: Block[], skip: Skip): string {
  const texts = blocks.flatMap(({ type, text }) => {
    if (text === undefined && !NOT_TEXT.includes(type))
      skip(/image|audio|video|document|file/.test(type) ? 'media' : 'unknownParts');
    return text?.trim() ? [text] : [];
  });
  return texts.join('\n\n');
}

export function replyOf(blocks: Block[], model: string | undefined, skip: Skip): ForeignMessage {
  return {
    role: 'assistant',
    model,
    text: textOf(blocks, skip),
    reasoning: blocks.flatMap(({ thinking }) => (thinking ? [thinking] : [])).join('\n\n'),
    calls: blocks
      .filter(({ type }) => CALLS.includes(type))
      .map((block) => ({
        id: block.id ?? '',
        name: block.name ?? '',
        arguments: JSON.stringify(block.input ?? block.arguments ?? {}),
      })),
  };
}

export function collectResults(blocks: Block[], results: ForeignChat['results'], skip: Skip): void {
  for (const { type, tool_use_id: id, content, is_error: failed = false } of blocks) {
    if (type === 'tool_result' && id) results.set(id, { text: textOf(blocksOf(content), skip), failed });
  }
}
