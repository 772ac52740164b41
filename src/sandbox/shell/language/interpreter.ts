import {
  forEachChild,
  parse,
  type ParseError,
  type SyntaxNode,
  type AndOr,
  type ArithmeticExpression,
  type Case,
  type Command,
  type CompoundList,
  type ParsedScript,
  type Pipeline,
  type PipelineNode,
  type Statement,
} from 'unbash';
import { causeOf, NULL_DEVICE } from '@/sandbox/shell/io/files';
import { createPipe, type Stream } from '@/sandbox/shell/io/streams';
import { globTest } from '@/sandbox/shell/patterns/glob';
import { quoted, unsupported } from '@/sandbox/shell/program';
import { assign, expandAssignment, type Assigned } from './assign';
import { holds } from './conditions';
import { declare, DECLARING } from './declare';
import { execute, runInside } from './execute';
import { evaluate, expandPattern, expandText, expandWords } from './expand';
import { redirected } from './redirect';
import { checkSignal, complain, Fatal, fork, Leave, type Job, type Shell } from './state';
import { inSubshell } from './subshell';

type Node = PipelineNode | AndOr | CompoundList;

const MAX_CALLS = 1000;
const MAX_JOBS = 256;
/** Far from the numbers of the kernel's processes. */
const FIRST_JOB = 10_000;

async function testing(shell: Shell, work: () => Promise<number>): Promise<number> {
  shell.testing++;
  return work().finally(() => shell.testing--);
}

/** What `set -e` and `trap … ERR` do about a failure. */
async function checked(shell: Shell, code: number): Promise<number> {
  shell.status = code;
  if (code === 0 || shell.testing > 0) return code;
  const action =
    shell.calls.length === 0 || shell.options.has('errtrace') ? shell.traps.get('ERR') : undefined;
  if (action) await testing(shell, () => runScript(shell, action));
  if (shell.options.has('errexit')) throw new Leave('exit', code);
  return (shell.status = code);
}

async function call(shell: Shell, [name = '', ...args]: string[]): Promise<number> {
  const definition = shell.functions.get(name);
  const builtin = Object.hasOwn(shell.session.builtins, name) ? shell.session.builtins[name] : undefined;
  if (!definition)
    return builtin ? runInside(shell, builtin, [name, ...args]) : execute(shell, [name, ...args]);
  if (shell.calls.length >= MAX_CALLS)
    throw new Fatal(`${name}: maximum function nesting level exceeded (${MAX_CALLS})`);
  const outer = { args: shell.args, loops: shell.loops, calls: shell.calls };
  Object.assign(shell, { args, loops: 0, calls: [name, ...shell.calls] });
  try {
    return await shell.variables.scoped(() => {
      shell.variables.declare('FUNCNAME', 'local');
      shell.variables.setArray('FUNCNAME', shell.calls);
      return run(shell, definition.body);
    });
  } catch (error) {
    if (error instanceof Leave && error.what === 'return') return error.value;
    throw error;
  } finally {
    Object.assign(shell, outer);
  }
}

async function runSimple(shell: Shell, command: Command): Promise<number> {
  const { variables } = shell;
  shell.substituted = undefined;
  const words: (string | Assigned)[][] = [];
  for (const word of command.name ? [command.name, ...command.args] : [])
    words.push(
      word.type === 'Word' ? await expandWords(shell, [word]) : [await expandAssignment(shell, word)],
    );
  const shown = ({ name, value }: Assigned): string => `${name}=${typeof value === 'string' ? value : '(…)'}`;
  const argv = words.flat().map((word) => (typeof word === 'string' ? word : shown(word)));
  const [name] = argv;
  const trace = (text: string): unknown =>
    shell.options.has('xtrace') && complain(shell, (variables.get('PS4') ?? '+ ') + text);
  const assignments = command.prefix.filter((one) => one.type === 'Assignment');

  async function start(): Promise<number> {
    for (const assignment of assignments) {
      const assigned = await expandAssignment(shell, assignment);
      trace(shown(assigned));
      if (name !== undefined) {
        const before = variables.get(assigned.name) ?? '';
        variables.writable(assigned.name);
        Object.assign(variables.declare(assigned.name, 'local'), {
          flags: 'x',
          items: new Map([['0', before]]),
        });
      }
      assign(shell, assigned);
    }
    if (name === undefined) return redirected(shell, command.redirects, async () => shell.substituted ?? 0);
    if (shell.options.has('xtrace')) trace(argv.map(quoted).join(' '));
    const isDeclaring = DECLARING.includes(name) && !shell.functions.has(name);
    const work = (): Promise<number> =>
      isDeclaring
        ? runInside(shell, (process) => declare(process, shell, words.flat().slice(1)), argv)
        : call(shell, argv);
    return redirected(shell, command.redirects, work, name === 'exec' && argv.length === 1);
  }
  const code = await (name !== undefined && assignments.length > 0 ? variables.scoped(start) : start());
  variables.set('_', argv.at(-1) ?? '');
  return code;
}

async function runPipeline(shell: Shell, { commands, operators, prefixes }: Pipeline): Promise<number> {
  const isNegated = prefixes.filter(({ type }) => type === 'Negation').length % 2 === 1;
  const startedAt = Date.now();
  async function runAll(): Promise<number> {
    if (commands.length < 2) return commands[0] ? run(shell, commands[0]) : 0;
    let reading: Stream | undefined;
    const stages = commands.map((command, at) => {
      const pipe = at < commands.length - 1 ? createPipe() : undefined;
      const child = fork(shell, {
        ...(reading && { 0: reading }),
        ...(pipe && { 1: pipe.writing }),
        ...(pipe && operators[at] === '|&' && { 2: pipe.writing }),
      });
      reading = pipe?.reading;
      return inSubshell(child, () => run(child, command));
    });
    const codes = await Promise.all(stages);
    shell.variables.setArray('PIPESTATUS', codes.map(String));
    return checked(shell, (shell.options.has('pipefail') ? codes.findLast(Boolean) : codes.at(-1)) ?? 0);
  }
  const code = isNegated ? Number(!(await testing(shell, runAll))) : await runAll();
  const seconds = (Date.now() - startedAt) / 1000;
  if (prefixes.some(({ type }) => type === 'Time'))
    complain(shell, `\nreal\t${Math.floor(seconds / 60)}m${(seconds % 60).toFixed(3)}s`);
  return code;
}

/** `next` starts a round, and is false if there is none. */
async function loop(
  shell: Shell,
  body: CompoundList,
  next: () => Promise<boolean> | boolean,
): Promise<number> {
  shell.loops++;
  try {
    for (let code = 0; ;) {
      try {
        if (!(await next())) return code;
        code = await run(shell, body);
      } catch (error) {
        if (
          !(error instanceof Leave) ||
          error.what === 'exit' ||
          error.what === 'return' ||
          --error.value > 0
        )
          throw error;
        if (error.what === 'break') return 0;
        code = 0;
      }
    }
  } finally {
    shell.loops--;
  }
}

async function runCase(shell: Shell, { word, items }: Case): Promise<number> {
  const text = await expandText(shell, word);
  let [code, matches] = [0, false];
  for (const { pattern, body, terminator } of items) {
    for (const one of pattern)
      matches ||= globTest(await expandPattern(shell, one), shell.options.has('nocasematch'))(text);
    if (!matches) continue;
    code = await run(shell, body);
    if (terminator === ';;&') matches = false;
    else if (terminator !== ';&') break;
  }
  return code;
}

function sourceOf(sum?: ArithmeticExpression): string {
  switch (sum?.type) {
    case undefined:
      return '1';
    case 'ArithmeticWord':
      return sum.value;
    case 'ArithmeticCommandExpansion':
      return sum.text;
    case 'ArithmeticGroup':
      return `(${sourceOf(sum.expression)})`;
    case 'ArithmeticUnary':
      return sum.prefix ? sum.operator + sourceOf(sum.operand) : sourceOf(sum.operand) + sum.operator;
    case 'ArithmeticBinary':
      return `${sourceOf(sum.left)} ${sum.operator} ${sourceOf(sum.right)}`;
    case 'ArithmeticTernary':
      return `${sourceOf(sum.test)} ? ${sourceOf(sum.consequent)} : ${sourceOf(sum.alternate)}`;
  }
}

function startJob(shell: Shell, { command }: Statement): number {
  const { jobs } = shell.session;
  if (jobs.filter(({ code }) => code === undefined).length >= MAX_JOBS) {
    for (const job of jobs) job.stop('SIGKILL');
    throw new Fatal(`more than ${MAX_JOBS} jobs cannot run at once here, so all of them were ended.`);
  }
  const stopping = new AbortController();
  const child = {
    ...fork(shell, { 0: NULL_DEVICE }),
    signal: AbortSignal.any([shell.signal, stopping.signal]),
    loops: 0,
  };
  const job: Job = {
    pid: FIRST_JOB + jobs.length,
    text: shell.source.slice(command.pos, command.end),
    ended: inSubshell(child, () => run(child, command)).then((code) => (job.code = code)),
    stop: (signal) => stopping.abort(signal),
  };
  jobs.push(job);
  shell.jobs.push((shell.lastJob = job));
  return 0;
}

async function runStatement(shell: Shell, statement: Statement): Promise<number> {
  return (shell.status = statement.background
    ? startJob(shell, statement)
    : await run(shell, statement.command));
}

async function runNode(shell: Shell, node: Node): Promise<number> {
  const succeeds = async (test: Node): Promise<boolean> =>
    (await testing(shell, () => run(shell, test))) === 0;
  const single = (code: number): Promise<number> => {
    shell.variables.setArray('PIPESTATUS', [String(code)]);
    checkSignal(shell.signal);
    return checked(shell, code);
  };
  /** An error in a test is its failure, and the script goes on. */
  const tested = (test: Promise<unknown>, onError: number): Promise<number> =>
    test
      .then(
        (value) => Number(!value),
        (error: unknown) => {
          if (error instanceof Leave || error instanceof Fatal) throw error;
          return (complain(shell, `bash: ${causeOf(error)}`), onError);
        },
      )
      .then(single);
  let code = 0;
  switch (node.type) {
    case 'Command':
      return single(await runSimple(shell, node));
    case 'Pipeline':
      return runPipeline(shell, node);
    case 'CompoundList':
      for (const statement of node.commands) code = await runStatement(shell, statement);
      return code;
    case 'AndOr':
      for (const [at, command] of node.commands.entries()) {
        if (at > 0 && (code === 0) !== (node.operators[at - 1] === '&&')) continue;
        code = await (at < node.operators.length
          ? testing(shell, () => run(shell, command))
          : run(shell, command));
      }
      return code;
    case 'Redirected': {
      let ran = false;
      code = await redirected(shell, node.redirects, () => ((ran = true), run(shell, node.command)));
      return ran ? code : single(code);
    }
    case 'BraceGroup':
      return run(shell, node.body);
    case 'Subshell': {
      const child = { ...fork(shell), loops: 0 };
      return single(await inSubshell(child, () => run(child, node.body)));
    }
    case 'If':
      for (const branch of [node, ...node.elif])
        if (await succeeds(branch.clause)) return run(shell, branch.then);
      return node.else ? run(shell, node.else) : 0;
    case 'While':
      return loop(shell, node.body, async () => (await succeeds(node.clause)) === (node.kind === 'while'));
    case 'For': {
      const values = (node.wordlist ? await expandWords(shell, node.wordlist) : shell.args).values();
      return loop(shell, node.body, () => {
        const { value } = values.next();
        return value !== undefined && (assign(shell, { name: node.name.value, value }), true);
      });
    }
    case 'ArithmeticFor':
      return loop(shell, node.body, async () => {
        await evaluate(shell, sourceOf(code++ === 0 ? node.initialize : node.update));
        return (await evaluate(shell, sourceOf(node.test))) !== 0n;
      });
    case 'Case':
      return runCase(shell, node);
    case 'TestCommand':
      return tested(holds(shell, node.expression), 2);
    case 'ArithmeticCommand':
      return tested(evaluate(shell, node.body), 1);
    case 'Function':
      shell.functions.set(node.name.value, node);
      return 0;
    case 'Select':
    case 'Coproc':
      throw new Fatal(unsupported(node.type.toLowerCase()).message);
  }
}

async function run(shell: Shell, node: Node): Promise<number> {
  await shell.session.breathe();
  checkSignal(shell.signal);
  shell.position = node.pos;
  const earlier = shell.cleanUps.length;
  try {
    return (shell.status = await runNode(shell, node));
  } finally {
    for (const cleanUp of shell.cleanUps.splice(earlier)) await cleanUp();
  }
}

function mistakeIn(node: SyntaxNode): ParseError | undefined {
  let mistake = node.type === 'Script' ? node.errors?.[0] : undefined;
  forEachChild(node, (child) => (mistake ??= mistakeIn(child)));
  return mistake;
}

/** A script with a syntax error does not run at all, where bash would run the lines before it. */
export async function runScript(shell: Shell, given: ParsedScript | string): Promise<number> {
  const script = typeof given === 'string' ? parse(given) : given;
  const outer = shell.source;
  const source = (shell.source = typeof given === 'string' ? given : (given.source ?? outer));
  const lineAt = (position: number): number => source.slice(0, position).split('\n').length;
  try {
    const mistake = typeof given === 'string' ? mistakeIn(script) : undefined;
    if (mistake)
      return (complain(shell, `bash: line ${lineAt(mistake.pos)}: syntax error: ${mistake.message}`), 2);
    let code = 0;
    let skipped = 0;
    for (const statement of script.commands) {
      if (shell.options.has('noexec') || (skipped && lineAt(statement.pos) === skipped)) continue;
      try {
        code = await runStatement(shell, statement);
      } catch (error) {
        if (error instanceof Leave || error instanceof Fatal) throw error;
        // As in bash, a failed expansion gives up the rest of its line.
        complain(shell, `bash: ${causeOf(error)}`);
        skipped = lineAt(statement.end);
        code = await checked(shell, 1);
      }
    }
    return code;
  } finally {
    shell.source = outer;
  }
}
