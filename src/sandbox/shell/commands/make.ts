import { pathOf, statOf } from '@/sandbox/shell/io/files';
import { expandGlob, isGlob } from '@/sandbox/shell/patterns/glob';
import { parseOptions, type Options, type Program } from '@/sandbox/shell/program';
import { expand, stemOf, withMacros, wordsOf, type Macro } from './make-text';
import { assign, readMakefile, type Makefile, type Rule } from './makefile';
import { directoryName, lastName } from './walk';

/** `-j` only allows recipes to run together, so running them in turn is within it. */
const OPTIONS =
  'f|file|makefile= C|directory= n|dry-run|just-print s|silent|quiet B|always-make j|jobs? no-print-directory';

/** Brings the goals up to date. */
async function build(file: Makefile, goals: string[], { has }: Options, name: string): Promise<void> {
  const { process, rules } = file;
  const needsOf = (target: string): string[] =>
    rules.flatMap((rule) => (rule.target === target ? rule.needs : []));
  const isDeclared = (target: string): boolean => rules.some((rule) => rule.target === target);
  const phony = needsOf('.PHONY');
  const dateOf = async (target: string): Promise<number | undefined> =>
    phony.includes(target) ? undefined : (await process.kernel.stat(pathOf(process, target)))?.modifiedAt;
  const made = new Map<string, number>();
  let ran = 0;

  async function byPattern(target: string): Promise<(Rule & { stem: string }) | undefined> {
    for (const rule of phony.includes(target)
      ? []
      : rules.filter((one) => one.target.includes('%') && one.recipe.length > 0)) {
      const prefix = rule.target.includes('/') ? '' : (/.*\//.exec(target)?.[0] ?? '');
      const stem = stemOf(rule.target, target.slice(prefix.length));
      if (!stem) continue;
      const needs = rule.needs.map((need) => (need.includes('%') ? prefix + need.replace('%', stem) : need));
      const dates = await Promise.all(needs.map(dateOf));
      if (needs.every((need, at) => dates[at] !== undefined || isDeclared(need)))
        return { ...rule, needs, stem: prefix + stem };
    }
    return undefined;
  }

  async function runRecipe(
    target: string,
    recipe: Rule['recipe'],
    automatic: Record<string, string>,
  ): Promise<void> {
    const scope = withMacros(file, automatic);
    const env: Record<string, string> = {
      ...process.env,
      MAKELEVEL: String(Number(process.env.MAKELEVEL ?? 0) + 1),
      MAKEFLAGS: ['n', 's', 'B'].filter(has).join(''),
    };
    for (const one of file.macros.keys())
      if (
        /^\w+$/.test(one) &&
        !/^(SHELL|MAKE.*)$/.test(one) &&
        (file.exported.has(one) ||
          file.exported.has('*') ||
          isDeclared('.EXPORT_ALL_VARIABLES') ||
          one in process.env)
      )
        env[one] = await expand(scope, `$(${one})`);
    const shell = wordsOf(await expand(scope, '$(SHELL) $(.SHELLFLAGS)'));
    const lines: (Rule['recipe'][number] & { recurses: boolean })[] = [];
    for (const { text, place } of recipe) {
      const marks = /^[\s@+-]*/.exec(text)?.[0] ?? '';
      for (const one of (await expand(scope, text.slice(marks.length))).split(/(?<!\\)\n/))
        lines.push({ text: marks + one, place, recurses: /\$[({]MAKE[)}]/.test(text) });
    }
    const [first] = lines;
    const whole =
      first && isDeclared('.ONESHELL')
        ? [
            {
              ...first,
              text: lines.map(({ text }, at) => (at ? text.replace(/^[\s@+-]*/, '') : text)).join('\n'),
            },
          ]
        : lines;
    for (const { text, place, recurses } of whole) {
      const [, marks = '', command = ''] = /^([\s@+-]*)(.*)/s.exec(text) ?? [];
      if (!command) continue;
      ran++;
      const isSilent =
        marks.includes('@') ||
        has('s') ||
        (isDeclared('.SILENT') && (needsOf('.SILENT').length === 0 || needsOf('.SILENT').includes(target)));
      if (has('n') || !isSilent) process.stdout(`${command}\n`);
      const before = await dateOf(target);
      const code =
        has('n') && !recurses && !marks.includes('+') ? 0 : await process.start([...shell, command], { env });
      if (code && marks.includes('-'))
        process.stderr(`${name}: [${place}: ${target}] Error ${code} (ignored)\n`);
      else if (code) {
        if (isDeclared('.DELETE_ON_ERROR') && (await dateOf(target)) !== before)
          await process.kernel.remove(pathOf(process, target));
        throw new Error(`*** [${place}: ${target}] Error ${code}`);
      }
    }
  }

  /** Returns the target's date, which is endless if it was just made and is no file. */
  async function update(target: string, above: string[]): Promise<number> {
    if (above.includes(target))
      throw new Error(`*** Circular dependency: ${[...above, target].join(' <- ')}.  Stop.`);
    const known = made.get(target);
    if (known !== undefined) return known;
    const own = rules.filter((rule) => rule.target === target);
    const main: (Rule & { stem?: string }) | undefined =
      own.findLast(({ recipe }) => recipe.length > 0) ?? (await byPattern(target));
    const before = await dateOf(target);
    if (!main && own.length === 0 && before === undefined && !phony.includes(target))
      throw new Error(
        `*** No rule to make target '${target}'${above.length > 0 ? `, needed by '${above.at(-1)}'` : ''}.  Stop.`,
      );
    const all = [...new Set([...(main ? [main] : []), ...own])];
    const globbed = await Promise.all(
      all
        .flatMap((rule) => rule.needs)
        .map(async (need) =>
          isGlob(need) ? expandGlob(process.kernel, process.directory, need, new Set()) : [need],
        ),
    );
    const needs = [...new Set(globbed.flat())];
    const newer: string[] = [];
    for (const need of needs)
      if ((await update(need, [...above, target])) > (before ?? -1) || has('B')) newer.push(need);
    for (const need of all.flatMap((rule) => rule.orderOnly)) await update(need, [...above, target]);
    const isStale = before === undefined || newer.length > 0 || has('B');
    const first = needs[0] ?? '';
    if (isStale && main) {
      await runRecipe(target, main.recipe, {
        '@': target,
        '<': first,
        '^': needs.join(' '),
        '+': globbed.flat().join(' '),
        '?': newer.join(' '),
        '*': main.stem ?? '',
        '@D': directoryName(target),
        '@F': lastName(target),
        '<D': directoryName(first),
        '<F': lastName(first),
      });
    }
    const date = (isStale && main && has('n') ? undefined : await dateOf(target)) ?? Infinity;
    made.set(target, date);
    return date;
  }

  for (const goal of goals) {
    const earlier = ran;
    await update(goal, []);
    const hasRecipe =
      !phony.includes(goal) &&
      (rules.some(({ target, recipe }) => target === goal && recipe.length > 0) || (await byPattern(goal)));
    if (ran === earlier && !has('s'))
      process.stdout(
        `${name}: ${hasRecipe ? `'${goal}' is up to date` : `Nothing to be done for '${goal}'`}.\n`,
      );
  }
}

export const make: Program = async (outer) => {
  const inherited = /^[nsB]+$/.test(outer.env.MAKEFLAGS ?? '') ? [`-${outer.env.MAKEFLAGS}`] : [];
  const options = parseOptions(
    [...inherited, ...outer.args.filter((arg, at, all) => !(/^\d+$/.test(arg) && all[at - 1] === '-j'))],
    OPTIONS,
  );
  const directory = options.all('C').reduce((from, to) => pathOf({ directory: from }, to), outer.directory);
  await statOf(outer, directory);
  const process = {
    ...outer,
    directory,
    start: ((argv, changes) => outer.start(argv, { directory, ...changes })) as typeof outer.start,
  };
  const [settings = [], goals = []] = [true, false].map((isSetting) =>
    options.operands.filter((one) => one.includes('=') === isSetting),
  );
  // A make that this one starts gets the variables of its command line too.
  const again = ['make', ...settings.map((one) => `'${one.replaceAll("'", `'\\''`)}'`)].join(' ');
  const preset = {
    RM: 'rm -f',
    CC: 'cc',
    ...process.env,
    SHELL: '/bin/sh',
    '.SHELLFLAGS': '-c',
    MAKE: again,
    CURDIR: directory,
    MAKECMDGOALS: goals.join(' '),
  };
  const macros = new Map(
    Object.entries(preset).map(([name, text]): [string, Macro] => [name, { text, isFinal: true }]),
  );
  const file: Makefile = { process, macros, depth: 0, rules: [], exported: new Set() };
  for (const setting of settings) await assign(file, setting, true);
  const names = options.has('f')
    ? options.all('f')
    : wordsOf(await expand(file, '$(wildcard GNUmakefile makefile Makefile)')).slice(0, 1);
  const name = process.env.MAKELEVEL ? `make[${process.env.MAKELEVEL}]` : 'make';
  const tell = (what: string): void => {
    if ((options.has('C') || name !== 'make') && !options.has('s') && !options.has('no-print-directory'))
      process.stdout(`${name}: ${what} directory '${directory}'\n`);
  };
  tell('Entering');
  try {
    for (const one of names) await readMakefile(file, one);
    const first =
      (await expand(file, '$(.DEFAULT_GOAL)')).trim() ||
      file.rules.find(({ target }) => !/^\.[^/]*$|%/.test(target))?.target;
    if (goals.length === 0 && !first)
      throw new Error(`*** No targets${names.length > 0 ? '' : ' specified and no makefile found'}.  Stop.`);
    await build(file, goals.length > 0 ? goals : [first ?? ''], options, name);
  } finally {
    tell('Leaving');
  }
  return 0;
};
