import { SIGNALS } from '@/sandbox/kernel/signals';
import { parseOptions, quoted, unsupported } from '@/sandbox/shell/program';
import { unlessEnded, type Builtin, type Job, type Shell } from './state';

/** From `9`, `KILL` or `SIGKILL`. */
export function signalNamed(typed: string): string {
  const name = Object.keys(SIGNALS).find((one) =>
    [one, one.slice(3), String(SIGNALS[one])].includes(typed.toUpperCase()),
  );
  if (!name && typed !== '0') throw new Error(`${typed}: invalid signal specification`);
  return name ?? typed;
}

function jobNamed({ jobs, session }: Shell, name: string): Job | undefined {
  if (!name.startsWith('%')) return session.jobs.find(({ pid }) => pid === Number(name));
  return /^%[%+]?$/.test(name) ? jobs.at(-1) : jobs[Number(name.slice(1)) - 1];
}

const wait: Builtin = async ({ args, stderr }, shell) => {
  const { operands, has } = parseOptions(args, 'n');
  const jobs = operands.length > 0 ? operands.map((name) => jobNamed(shell, name)) : shell.jobs;
  const ends = jobs.map(async (job, at) => {
    if (!job) return (stderr(`bash: wait: ${operands[at]}: no such job\n`), { job, code: 127 });
    return { job, code: await job.ended };
  });
  if (ends.length === 0) return has('n') ? 127 : 0;
  const ended = await unlessEnded(shell.signal, Promise.all(has('n') ? [Promise.race(ends)] : ends));
  shell.jobs = shell.jobs.filter((job) => !ended.some((one) => one.job === job));
  return operands.length > 0 || has('n') ? (ended.at(-1)?.code ?? 0) : 0;
};

const kill: Builtin = async ({ args, kernel, stderr }, shell) => {
  const names = [...args];
  const flag = /^-[^-]/.test(names[0] ?? '') ? names.shift() : '-TERM';
  if (flag === '-l') throw unsupported(flag);
  const signal = signalNamed((flag === '-s' || flag === '-n' ? names.shift() : flag?.slice(1)) ?? '');
  if (/STOP|TSTP|CONT/.test(signal)) throw unsupported(signal);
  if (names.length === 0) throw new Error('usage: kill [-signal] pid | %job …');
  let code = 0;
  for (const name of names.filter((one) => one !== '--')) {
    const job = jobNamed(shell, name.replace(/^-/, ''));
    if (job && job.code === undefined) {
      if (signal !== '0') job.stop(signal);
    } else
      await kernel
        .kill(Number(name), signal)
        .catch(() => (code = (stderr(`bash: kill: (${name}) - No such process\n`), 1)));
  }
  return code;
};

const jobs: Builtin = ({ args, stdout }, shell) => {
  const { has } = parseOptions(args, 'p r');
  shell.jobs.forEach(({ pid, text, code }, at) => {
    const mark = ['+', '-'][shell.jobs.length - 1 - at] ?? ' ';
    if (code === undefined)
      stdout(has('p') ? `${pid}\n` : `[${at + 1}]${mark}  ${'Running'.padEnd(24)}${text} &\n`);
  });
  return 0;
};

const trap: Builtin = ({ args, stdout }, { traps }) => {
  const [action, ...names] = args[0] === '--' ? args.slice(1) : args;
  if (action === undefined || action === '-p') {
    for (const [name, text] of traps) stdout(`trap -- ${quoted(text).replace(/^[^'].*/, "'$&'")} ${name}\n`);
    return 0;
  }
  for (const typed of names.length > 0 ? names : [action]) {
    if (/^(DEBUG|RETURN)$/i.test(typed)) throw unsupported(typed);
    const name = /^(0|EXIT)$/i.test(typed) ? 'EXIT' : /^ERR$/i.test(typed) ? 'ERR' : signalNamed(typed);
    if (action === '-' || names.length === 0) traps.delete(name);
    else traps.set(name, action);
  }
  return 0;
};

const disown: Builtin = ({ args }, shell) => {
  const gone = (args.length > 0 ? parseOptions(args, '').operands : ['%%']).map((name) =>
    jobNamed(shell, name),
  );
  shell.jobs = shell.jobs.filter((job) => !gone.includes(job));
  return 0;
};

export const JOB_BUILTINS = { wait, kill, jobs, trap, disown };
