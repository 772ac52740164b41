import { clip } from '@/base/text';

/** A topic that holds an instruction file is one of these, followed by the file's path. */
export const TOP_TOPIC = "The working folder's ";
export const NESTED_TOPIC = 'For work in its directory, ';

const CUT = '\n[Cut. Read the file for the rest.]';

export function isInstructionTopic(topic: string): boolean {
  return topic.startsWith(TOP_TOPIC) || topic.startsWith(NESTED_TOPIC);
}

export function cutInstructions(text: string, length: number): string {
  return text.length > length ? clip(text, length - CUT.length) + CUT : text;
}
