import type { Streamed } from './model';

const OPEN = '<think>';
const CLOSE = '</think>';

/**
 * Parts the reasoning that some models put at the start of their answer. A tag anywhere else is text.
 * Until the stream has `ended`, what may be the start of a tag is held back.
 */
export function splitThinking(content: string, ended: boolean): Streamed {
  const start = content.trimStart();
  if (!start.startsWith(OPEN))
    return { text: !ended && OPEN.startsWith(start) ? '' : content, reasoning: '' };
  const close = start.indexOf(CLOSE);
  if (close >= 0) {
    return {
      text: start.slice(close + CLOSE.length).trimStart(),
      reasoning: start.slice(OPEN.length, close).trim(),
    };
  }
  const last = start.lastIndexOf('<');
  const held = !ended && last > 0 && CLOSE.startsWith(start.slice(last));
  return { text: '', reasoning: start.slice(OPEN.length, held ? last : undefined).trim() };
}
