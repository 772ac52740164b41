import { readUnsent, writeUnsent } from '@/kit/typed/use-unsent';

/** `field` is a chat's id, or `new`. */
export function messageKey(field: string): string {
  return `${field}:message`;
}

/** Starts the new chat's field with `text`, before what was left there. For use from another screen. */
export function prefillNewChat(text: string): void {
  const key = messageKey('new');
  writeUnsent(key, text + readUnsent(key).replace(/^\/[\w-]+ /, ''));
}

/** Puts a text into the chat's field, before what is there, less the part that it replaces. */
export function handBack(field: string, text: string, replaces = ''): void {
  const key = messageKey(field);
  const rest = readUnsent(key).replace(replaces, '').replace(/^\n/, '');
  writeUnsent(key, [text, rest].filter(Boolean).join('\n'));
}

// Format 1 kept a chat's unsent message as bare text.
for (const [name, text] of Object.entries<string>(localStorage)) {
  if (!name.startsWith('deskhand-unsent:')) continue;
  handBack(name.slice(name.indexOf(':') + 1), text);
  localStorage.removeItem(name);
}
