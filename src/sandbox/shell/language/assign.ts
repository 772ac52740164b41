import { parse, type Assignment, type Word } from 'unbash';
import { calculate, keyOf } from './arithmetic';
import { expandText, expandWords } from './expand';
import type { Shell } from './state';

/** An assignment whose words are expanded. */
export interface Assigned {
  name: string;
  append?: boolean;
  subscript?: string;
  value: string | { subscript?: string; value: string }[];
}

export function parseAssignment(source: string): Assignment | undefined {
  const command = parse(source).commands[0]?.command;
  const first = command?.type === 'Command' && !command.name ? command.prefix[0] : undefined;
  return first?.type === 'Assignment' ? first : undefined;
}

async function elementsOf(shell: Shell, word: Word): Promise<Exclude<Assigned['value'], string>> {
  const keyed = /^\[.*\]=/s.test(word.text) ? parseAssignment(`_${word.text}`) : undefined;
  if (!keyed) return (await expandWords(shell, [word])).map((value) => ({ value }));
  const { subscript, value } = await expandAssignment(shell, keyed);
  return typeof value === 'string' ? [{ subscript, value }] : value;
}

export async function expandAssignment(
  shell: Shell,
  { name, append, index, value }: Assignment,
): Promise<Assigned> {
  const subscript = index && (await expandText(shell, index));
  if (value.type === 'Word') return { name, append, subscript, value: await expandText(shell, value, true) };
  const elements = [];
  for (const word of value.elements) elements.push(await elementsOf(shell, word));
  return { name, append, value: elements.flat() };
}

export function assign(shell: Shell, { name, append, subscript, value }: Assigned): void {
  const { variables } = shell;
  const variable = variables.writable(name);
  if (typeof value === 'string') {
    const key = subscript === undefined ? '0' : keyOf(shell, name, subscript);
    const before = (append && variable.items.get(key)) || '';
    const isNumber = variable.flags.includes('i');
    variables.set(
      name,
      isNumber ? String(calculate(shell, before) + calculate(shell, value)) : before + value,
      key,
    );
    if (subscript !== undefined && !/a/i.test(variable.flags)) variable.flags += 'a';
    if (shell.options.has('allexport') && !variable.flags.includes('x')) variable.flags += 'x';
    return;
  }
  if (!append || variable.items.size === 0) variables.setArray(name, []);
  const isKeyed = variable.flags.includes('A');
  if (!isKeyed && !variable.flags.includes('a')) variable.flags += 'a';
  let next = isKeyed ? 0 : variables.endOf(name);
  for (const element of value) {
    if (isKeyed && element.subscript === undefined)
      throw new Error(`${name}: an associative array needs [key]=value here.`);
    const key = keyOf(shell, name, element.subscript ?? String(next));
    assign(shell, { name, subscript: key, value: element.value });
    next = Number(key) + 1;
  }
}
