import { fenced } from '@/base/markdown/fenced';
import { clip } from '@/base/text';
import { requestOf } from '@/core/operations/call-request';
import type { Call, Chat } from './records';
import type { Step } from './transcript';

/** A title as a name that every file system and browser takes. */
export function fileNameOf(title: string): string {
  return clip(title.replace(/[^\p{L}\p{N}_-]+/gu, ' ').trim(), 60).trim() || 'chat';
}

function plain(text: string): string {
  return text.replace(/\s+/g, ' ').replace(/[\\`*_[\]<>#&|~]/g, '\\$&');
}

function quoted(text: string): string {
  return text.replace(/^/gm, '> ');
}

/** An answer that was stopped inside a code block would swallow everything after it. */
function withFenceClosed(text: string): string {
  let open = '';
  for (const [, marker = '', rest = ''] of text.matchAll(/^ {0,3}(`{3,}|~{3,})(.*)$/gm)) {
    if (!open) open = rest.includes('`') && marker.startsWith('`') ? '' : marker;
    else if (marker.startsWith(open) && !rest.trim()) open = '';
  }
  return open ? `${text}\n${open}` : text;
}

function callToMarkdown(call: Call): string[] {
  const { name, input } = requestOf(call);
  const { state } = call;
  return [
    `**Tool: ${plain(name)}** (${state.status === 'done' ? state.outcome : 'not finished'})`,
    fenced(input ? JSON.stringify(input, null, 2) : call.arguments, 'json'),
    ...(state.status === 'done' ? [fenced(state.result.text)] : []),
  ];
}

/** One branch of a chat, for people to read. */
export function chatToMarkdown(chat: Chat, steps: Step[]): string {
  const blocks = [
    `# ${plain(chat.title)}`,
    `${new Date(chat.createdAt).toISOString().slice(0, 16).replace('T', ' ')} UTC`,
  ];
  let speaker = '';
  for (const { entry, calls } of steps) {
    if (entry.kind !== 'user' && entry.kind !== 'assistant') continue;
    const name = entry.kind === 'user' ? 'You' : plain(entry.model.model);
    if (name !== speaker || entry.kind === 'user') blocks.push(`## ${(speaker = name)}`);
    if (entry.kind === 'assistant' && entry.reasoning.trim())
      blocks.push(quoted(`*Reasoning*\n\n${entry.reasoning.trim()}`));
    if (entry.text.trim()) blocks.push(withFenceClosed(entry.text.trimEnd()));
    if (entry.kind === 'user') {
      for (const { name: image } of entry.images ?? [])
        blocks.push(`**Image: ${plain(image)}** (not included)`);
      for (const { path, text } of entry.mentions ?? [])
        blocks.push(`**File: ${plain(path)}**`, fenced(text));
    }
    blocks.push(...calls.flatMap(callToMarkdown));
  }
  return `${blocks.join('\n\n')}\n`;
}
