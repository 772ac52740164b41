import { inputOf, unsupported } from '@/sandbox/shell/program';
import { expand, indexOutside, outputOf, wordsOf, type Scope } from './make-text';

export interface Rule {
  target: string;
  needs: string[];
  /** Those after `|`, whose dates do not count. */
  orderOnly: string[];
  recipe: { text: string; place: string }[];
}

export interface Makefile extends Scope {
  rules: Rule[];
  exported: Set<string>;
}

const ASSIGNMENT = /^((?:export\s+|override\s+)*)([^:#=\s]+?)\s*(::?=|[+?!]?=)\s*(.*)$/s;
const KNOWN_SPECIALS =
  /^\.(PHONY|SILENT|ONESHELL|EXPORT_ALL_VARIABLES|DELETE_ON_ERROR|NOTPARALLEL|PRECIOUS|SECONDARY|SUFFIXES)$/;

/** False if the line is no assignment. */
export async function assign(file: Makefile, line: string, isFixed = false): Promise<boolean> {
  const [, marks = '', typed, operator, value = ''] = ASSIGNMENT.exec(line) ?? [];
  if (!typed) return false;
  const name = await expand(file, typed);
  const before = file.macros.get(name);
  if (name === 'VPATH' || name === '.RECIPEPREFIX') throw unsupported(name);
  if (marks.includes('export') || isFixed) file.exported.add(name);
  if ((before?.isFixed && !marks.includes('override')) || (before && operator === '?=')) return true;
  const isFinal = operator === '+=' ? before?.isFinal : /[:!]/.test(operator ?? '');
  let text = isFinal ? await expand(file, value) : value;
  if (operator === '!=') text = await outputOf(file.process, text);
  file.macros.set(name, {
    text: operator === '+=' && before?.text ? `${before.text} ${text}` : text,
    isFinal,
    isFixed,
  });
  return true;
}

async function holds(file: Makefile, line: string): Promise<boolean> {
  const [, negated, kind, rest = ''] = /^if(n)?(eq|def)\s*(.*)/s.exec(line) ?? [];
  if (kind === 'def') return !file.macros.get((await expand(file, rest)).trim())?.text === Boolean(negated);
  const comma = indexOutside(rest, ',', 1);
  const sides =
    rest[0] === '(' && comma > 0
      ? [rest.slice(1, comma), rest.slice(comma + 1, rest.lastIndexOf(')'))]
      : /^["'](.*?)["']\s+["'](.*?)["']/.exec(rest)?.slice(1);
  if (!sides) throw new Error(`*** invalid syntax in conditional: ${line}.  Stop.`);
  const [a, b] = await Promise.all(sides.map((side) => expand(file, side.trim())));
  return (a === b) !== Boolean(negated);
}

async function rulesOf(file: Makefile, line: string, place: string): Promise<Rule[]> {
  const end = indexOutside(line, ';');
  const [targets = '', needs, more] = (await expand(file, end < 0 ? line : line.slice(0, end))).split(':');
  if (needs === undefined && !targets.trim()) return [];
  if (needs === undefined) throw new Error(`${place}: *** missing separator.  Stop.`);
  if (more !== undefined || needs.includes('=') || targets.endsWith('&'))
    throw unsupported(`${place}: A rule with ::, &:, a static pattern or a variable of its own`);
  const special = wordsOf(targets).find(
    (target) =>
      /^\.([A-Z_]+|[a-z]+\.[a-z]+)$/.test(target) &&
      !KNOWN_SPECIALS.test(target) &&
      !target.startsWith('.env'),
  );
  if (special) throw unsupported(`${place}: ${special}`);
  const [plain, orderOnly] = needs.split('|');
  const recipe = end < 0 ? [] : [{ text: line.slice(end + 1), place }];
  return wordsOf(targets).map((target) => ({
    target,
    needs: wordsOf(plain),
    orderOnly: wordsOf(orderOnly),
    recipe,
  }));
}

export async function readMakefile(file: Makefile, name: string, depth = 0): Promise<void> {
  const lines = (await (await inputOf(file.process, name)).text()).split(/\r?\n/);
  if (depth > 20) throw new Error(`${name} is included too deeply.`);
  await assign(file, `MAKEFILE_LIST += ${name}`);
  /** For each open conditional, whether its present branch counts, and whether one has. */
  const conditions: { isOn: boolean; isDone: boolean }[] = [];
  let recipe: Rule['recipe'] | undefined;
  for (let at = 0; at < lines.length; at++) {
    const place = `${name}:${at + 1}`;
    let raw = lines[at] ?? '';
    while (raw.endsWith('\\') && at + 1 < lines.length) raw += `\n${lines[++at]?.replace(/^\t/, '')}`;
    const isOn = conditions.every((one) => one.isOn);
    if (raw.startsWith('\t') && recipe) {
      if (isOn) recipe.push({ text: raw.slice(1), place });
      continue;
    }
    const line = raw
      .replace(/\s*\\\n\s*/g, ' ')
      .replace(/(?<!\\)#.*/s, '')
      .replaceAll('\\#', '#')
      .trimStart();
    const [, word = '', rest = ''] = /^([-a-z]+)(?:\s+(?![:+?!]?=)(.*)|(?=\()|$)/s.exec(line) ?? [];
    const open = conditions.at(-1);
    if (/^ifn?(eq|def)$/.test(word)) {
      const isTrue = isOn && (await holds(file, line));
      conditions.push({ isOn: isTrue, isDone: isTrue || !isOn });
    } else if (word === 'else' && open) {
      open.isOn = !open.isDone && (!rest.trim() || (await holds(file, rest)));
      open.isDone ||= open.isOn;
    } else if (word === 'endif' && open) conditions.pop();
    else if (word === 'define') {
      const end = lines.findIndex((one, index) => index > at && /^\s*endef\b/.test(one));
      if (end < 0) throw new Error(`${place}: *** missing 'endef'.  Stop.`);
      if (isOn)
        await assign(file, `${rest.trim().replace(/(?<!=)$/, ' =')}${lines.slice(at + 1, end).join('\n')}`);
      at = end;
    } else if (!isOn || !line) continue;
    else if (await assign(file, line)) recipe = undefined;
    else if (word === 'export')
      for (const one of rest.trim() ? wordsOf(await expand(file, rest)) : ['*']) file.exported.add(one);
    else if (/^[-s]?include$/.test(word)) {
      for (const one of wordsOf(await expand(file, rest)))
        if (word === 'include' || (await expand(file, `$(wildcard ${one})`)))
          await readMakefile(file, one, depth + 1);
    } else if (/^(vpath|unexport|undefine|load)$/.test(word)) throw unsupported(`${place}: ${word}`);
    else {
      const rules = await rulesOf(file, line, place);
      file.rules.push(...rules);
      recipe = rules[0]?.recipe;
    }
  }
  if (conditions.length > 0) throw new Error(`${name}: *** missing 'endif'.  Stop.`);
}
