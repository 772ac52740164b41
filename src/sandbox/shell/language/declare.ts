import { print } from 'unbash/printer';
import type { Process } from '@/sandbox/shell/program';
import { unsupported } from '@/sandbox/shell/program';
import { assign, expandAssignment, parseAssignment, type Assigned } from './assign';
import type { Shell } from './state';
import { NAME } from './variables';

export const DECLARING = ['declare', 'typeset', 'local', 'export', 'readonly'];

function describe({ variables }: Shell, name: string): string {
  const flags = variables.find(name)?.flags ?? '';
  const inQuotes = (text: string): string => `"${text.replace(/["$`\\]/g, '\\$&')}"`;
  const items = variables
    .entries(name)
    .map(([key, value]) => `[${key}]=${inQuotes(value)}`)
    .join(' ');
  const plain = variables.get(name);
  const value = /a/i.test(flags)
    ? `=(${items}${flags.includes('A') && items ? ' ' : ''})`
    : plain === undefined
      ? ''
      : `=${inQuotes(plain)}`;
  return `declare -${'aAinrxlu'.replace(/./g, (flag) => (flags.includes(flag) ? flag : '')) || '-'} ${name}${value}\n`;
}

/** An argument that became an assignment only by being expanded, as in `export $(cat vars)`. */
async function fromText(shell: Shell, text: string, isArray: boolean): Promise<Assigned | string> {
  const [, name, subscript, append, value = ''] =
    /^([A-Za-z_]\w*)(?:\[(.*?)\])?(\+)?=(.*)$/s.exec(text) ?? [];
  const array = isArray && value.startsWith('(') ? parseAssignment(text) : undefined;
  return array
    ? expandAssignment(shell, array)
    : name
      ? { name, subscript, append: Boolean(append), value }
      : text;
}

export async function declare(
  process: Process,
  shell: Shell,
  given: (string | Assigned)[] = process.args,
): Promise<number> {
  const { variables, functions } = shell;
  const words = [...given];
  let [added, removed] = [{ export: 'x', readonly: 'r' }[process.name] ?? '', ''];
  for (let word; typeof (word = words[0]) === 'string' && /^[-+]./.test(word) && words.shift() !== '--';) {
    if (/[^aAfFgilnprux]/.test(word.slice(1))) throw unsupported(word);
    if (process.name === 'export' && word === '-n') [added, removed] = ['', 'x'];
    else if (word[0] === '-') added += word.slice(1);
    else removed += word.slice(1);
  }
  if (process.name === 'local' && shell.calls.length === 0) throw new Error('can only be used in a function');
  const names = words.map((word) => (typeof word === 'string' ? word : word.name));
  if (/f/i.test(added)) {
    for (const [name, command] of functions) {
      if (names.length > 0 && !names.includes(name)) continue;
      const text = print({
        type: 'Script',
        pos: 0,
        end: 0,
        shebang: undefined,
        commands: [{ type: 'Statement', pos: 0, end: 0, background: false, command }],
      });
      // Bash hands a function to its children in this way too.
      if (added.includes('x'))
        Object.assign(variables.declare(`BASH_FUNC_${name}%%`, 'global'), {
          flags: 'x',
          items: new Map([['0', text]]),
        });
      else process.stdout(`${added.includes('f') ? text : names.length > 0 ? name : `declare -f ${name}`}\n`);
    }
    return Number(!names.every((name) => functions.has(name)));
  }
  const flags = added.replace(/[gp]/g, '');
  if (added.includes('p') || words.length === 0) {
    const having = (name: string): boolean =>
      flags.split('').every((flag) => variables.find(name)?.flags.includes(flag));
    for (const name of words.length > 0 ? names : variables.names().filter(having)) {
      if (!variables.find(name)) throw new Error(`${name}: not found`);
      process.stdout(describe(shell, name));
    }
    return 0;
  }
  const isLocal = shell.calls.length > 0 && /^(local|declare|typeset)$/.test(process.name);
  for (const word of words) {
    const assigned = typeof word === 'string' ? await fromText(shell, word, /a/i.test(flags)) : word;
    const name = typeof assigned === 'string' ? assigned : assigned.name;
    if (!NAME.test(name)) throw new Error(`\`${name}': not a valid identifier`);
    const variable = variables.declare(
      name,
      added.includes('g') ? 'global' : isLocal ? 'local' : /n/.test(flags + removed) ? 'global' : undefined,
    );
    // Neither a reference nor a constant can be given its value afterwards.
    if (flags.includes('n')) removed += 'n';
    variable.flags = (variable.flags + flags.replace(/[rn]/g, '')).replace(/./g, (flag) =>
      removed.includes(flag) && flag !== 'r' ? '' : flag,
    );
    if (typeof assigned !== 'string') assign(shell, assigned);
    variable.flags = [...new Set(variable.flags + flags)].join('');
  }
  return 0;
}
