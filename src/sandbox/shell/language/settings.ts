import { parseOptions, quoted, unsupported } from '@/sandbox/shell/program';
import { FLAGS } from './parameters';
import type { Builtin, Shell } from './state';

const SET_OPTIONS = [...Object.values(FLAGS), 'pipefail'];
/** The patterns of `extglob` are always understood. */
const SHELL_OPTIONS = [
  'dotglob',
  'extglob',
  'failglob',
  'globstar',
  'inherit_errexit',
  'nocaseglob',
  'nocasematch',
  'nullglob',
];

function turn({ options }: Shell, name: string, on: boolean): void {
  if (on) options.add(name);
  else options.delete(name);
}

/** Takes the options off the start of `args`, and returns the letters among them that are in `others`. */
export function takeOptions(shell: Shell, args: string[], others = ''): string {
  let found = '';
  while (/^[-+][^-]/.test(args[0] ?? '')) {
    const [sign = '', ...letters] = args.shift() ?? '';
    for (const letter of letters) {
      const name = letter === 'o' ? args.shift() : FLAGS[letter];
      if (others.includes(letter)) found += letter;
      else if (name && SET_OPTIONS.includes(name)) turn(shell, name, sign === '-');
      else throw unsupported(`${sign}${letter}${name ? ` ${name}` : ''}`);
    }
  }
  return found;
}

export const set: Builtin = ({ args, stdout }, shell) => {
  for (const name of args.length === 0 ? shell.variables.names() : []) {
    const value = shell.variables.get(name);
    if (value !== undefined) stdout(`${name}=${value && quoted(value)}\n`);
  }
  const rest = [...args];
  takeOptions(shell, rest);
  if (rest.length > 0) shell.args = /^--?$/.test(rest[0] ?? '') ? rest.slice(1) : rest;
  return 0;
};

export const shopt: Builtin = ({ args, stdout }, shell) => {
  const { operands, has } = parseOptions(args, 's u q');
  const changes = has('s') || has('u');
  for (const name of operands.length > 0 || changes ? operands : SHELL_OPTIONS) {
    if (!SHELL_OPTIONS.includes(name)) throw unsupported(name);
    if (changes) turn(shell, name, has('s'));
    else if (!has('q')) stdout(`${name.padEnd(15)}\t${shell.options.has(name) ? 'on' : 'off'}\n`);
  }
  return Number(!changes && operands.some((name) => !shell.options.has(name)));
};

/** How far `getopts` is within a word such as `-abc`, and at which `OPTIND`. */
const progress = new WeakMap<Shell, { index: number; offset: number }>();

export const getopts: Builtin = ({ args: [spec = '', name = '', ...given], stderr }, shell) => {
  const { variables } = shell;
  const args = given.length > 0 ? given : shell.args;
  let index = Number(variables.get('OPTIND')) || 1;
  let offset = progress.get(shell)?.index === index ? (progress.get(shell)?.offset ?? 1) : 1;
  const word = args[index - 1] ?? '';
  variables.unset('OPTARG');
  if (!/^-./.test(word) || word === '--') {
    variables.set('OPTIND', String(index + Number(word === '--')));
    variables.set(name, '?');
    return 1;
  }
  const letter = word.charAt(offset++);
  const isKnown = letter !== ':' && spec.includes(letter);
  const takesValue = isKnown && spec.includes(`${letter}:`);
  const value = takesValue ? word.slice(offset) || args[index++] : undefined;
  if (takesValue || offset >= word.length) [index, offset] = [Math.min(index + 1, args.length + 1), 1];
  const isWrong = !isKnown || (takesValue && value === undefined);
  const isQuiet = spec.startsWith(':');
  if (isWrong && !isQuiet)
    stderr(`${shell.name}: ${isKnown ? 'option requires an argument' : 'illegal option'} -- ${letter}\n`);
  else if (isWrong || takesValue) variables.set('OPTARG', value ?? letter);
  variables.set(name, !isWrong ? letter : isKnown && isQuiet ? ':' : '?');
  variables.set('OPTIND', String(index));
  progress.set(shell, { index, offset });
  return 0;
};
