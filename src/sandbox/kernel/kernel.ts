import type { Bytes } from '@/base/entries';
import { toFailure } from '@/base/errors';
import { KERNEL, NOWHERE, TERMINAL, type Calls, type Spawn } from './calls';
import { connectToHost, createPrinter } from './connection';
import { FileSystem } from './file-system';
import { PackageAnswers } from './package-answers';
import { Pipes } from './pipes';
import { Processes } from './processes';
import type { Job, WarmUp } from './protocol';
import { Sockets } from './sockets';
import { trackedLinksAmong } from './tracked-links';
import { encode } from './wire';
import { Reserve } from './reserve';
import type { StartWorker } from './workers';

const MAX_NOTES = 5;
/** The host keeps only a page of output, so more than this is a loop. */
const MAX_PRINTED_MEGABYTES = 64;

function firstProcess(job: Job): Spawn {
  const stdio = [NOWHERE, TERMINAL, TERMINAL];
  if (job.kind === 'snapshot')
    return { argv: ['python3'], directory: '/', env: {}, stdio, detail: 'snapshot' };
  const { kind, source, directory, scratch } = job;
  const env = {
    PATH: '/usr/bin:/bin',
    TERM: 'dumb',
    ...job.env,
    HOME: scratch,
    TMPDIR: scratch,
    LANG: 'C.UTF-8',
  };
  return { argv: [kind === 'shell' ? 'bash' : 'python3', '-c', source], directory, env, stdio };
}

async function run(job: Job, port: MessagePort, reserve: Reserve): Promise<void> {
  const host = connectToHost(port);
  const { print, flush } = createPrinter(host);
  const aborted = Promise.withResolvers<never>();
  const abort = (cause: string): void => aborted.reject(new Error(`\n${cause}`));
  const decoder = new TextDecoder();
  let printed = 0;
  const pipes = new Pipes((bytes) => {
    if ((printed += bytes.length) <= MAX_PRINTED_MEGABYTES * 1024 * 1024)
      print(decoder.decode(bytes, { stream: true }));
    else abort(`The command was ended, because it printed more than ${MAX_PRINTED_MEGABYTES} MB.`);
  });
  const serves = job.kind === 'snapshot' ? undefined : job.serves;
  const [notes, hints] = [new Set<string>(), new Set<string>()];
  const note = (text: string, among = notes): void => {
    if (among.size < MAX_NOTES) among.add(text);
  };
  const sockets = new Sockets(pipes, { network: host, serves: serves !== undefined, note });
  const surroundings =
    job.kind === 'snapshot' ? { scratch: '/tmp', mounts: [] } : { scratch: job.scratch, mounts: job.mounts };
  const fileSystem = new FileSystem(host, (path) => answers.noteChange(path));
  const { calls: files, dates, missed } = fileSystem;
  const answers: PackageAnswers = new PackageAnswers(host, files.find, surroundings.scratch);
  let snapshot: Bytes | undefined;

  const processes: Processes = new Processes({
    files,
    pipes,
    abort,
    answers,
    surroundings,
    workerFor: (program, onDeath) => reserve.take(program, host, onDeath),
    callsOf: (pid): Calls => ({
      ...files,
      ...pipes.callsOf(pid),
      ...sockets.callsOf(pid),
      ...processes.callsOf(pid),
      remember: (file, kind, value) => answers.keep('remember', [file, kind], encode({ value })),
      note: async (text, when) => note(text, when ? hints : notes),
      search: host.search,
      python: host.python,
      wheels: host.wheels,
      async invoke(name, input) {
        const answer = await host.invoke(name, input);
        if (name === 'run_git') fileSystem.forget((JSON.parse(answer) as { changed: string[] }).changed);
        return answer;
      },
      part: host.part,
    }),
    onExit(pid, memory) {
      pipes.releaseAll(pid);
      sockets.releaseAll(pid);
      snapshot = memory;
    },
  });

  let pulse: ReturnType<typeof setInterval> | undefined;
  if (serves) {
    void sockets.acceptFromOutside(() => fileSystem.forgetProject());
    pulse = setInterval(() => {
      if (sockets.listening().some((pid) => processes.ping(pid) >= serves.patience))
        abort(`The server was ended, because it hung: it was too busy to answer for ${serves.patience} s.`);
    }, 1000);
  }

  let code = 1;
  try {
    const first = await processes.spawn(KERNEL, firstProcess(job));
    ({ code } = await Promise.race([processes.wait(first), aborted.promise]));
    if (processes.hasFailure) for (const hint of hints) note(hint);
    const links = processes.hasFailure ? await trackedLinksAmong(files, missed).catch(() => []) : [];
    if (links.length > 0)
      notes.add(
        `The browser cannot follow symbolic links, so these seemed absent: ${links.slice(0, 10).join(', ')}`,
      );
  } catch (error) {
    print(`${toFailure(error).message}\n`);
  }
  clearInterval(pulse);
  print(decoder.decode() + [...notes].map((note) => `\n[${note}]`).join(''));
  flush();
  await host.exit(code, snapshot, dates, answers.learned);
}

/** Runs the one job that arrives on `port`. None of the model's code runs in this thread, so it always answers. */
export function serve(port: MessagePort, startWorker: StartWorker): void {
  const reserve = new Reserve(startWorker);
  port.onmessage = ({ data }: MessageEvent<Job | WarmUp>) => {
    if (data.kind === 'warm') reserve.warmUp(data);
    else void run(data, port, reserve);
  };
}
