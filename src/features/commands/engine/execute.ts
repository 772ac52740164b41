import { hasCode } from '@/base/errors';
import type { Context } from '@/core/operations/operation';
import { denied, policyOf } from '@/core/operations/policy';
import { serveRunner } from '@/sandbox/kernel/host-port';
import type { CallProgress, Host, OnLoading, Sandbox, Serving } from '@/sandbox/kernel/protocol';
import type { CommandFiles } from './command-files';
import { hostOperations } from './host-operations';
import type { Output } from './output';
import { Connections } from './servers/connections';
import { connectTo } from './servers/reach';

const REPORT_MS = 100;

export interface Script {
  kind: 'shell' | 'python';
  source: string;
  seconds: number;
  /** It may leave no trace: nothing is stored, committed or downloaded. */
  isTrial?: boolean;
  /** For a server: how it is watched, and what it is answered in place of the usual. */
  service?: { serves: Serving; connections: Connections; host: Partial<Host> };
}

export interface Exit {
  exitCode: number;
  dates: Map<string, number>;
  /** It reached a server after changing files, which that server could not see yet. */
  isUnseen: boolean;
  /** How many files it read without asking the host. */
  recalledFiles: number;
}

/** Resolves to null when the time is up. Either way the runner is dead by then. */
export async function execute(
  { kind, source, seconds, isTrial, service }: Script,
  context: Context<'sandbox' | 'search'>,
  files: CommandFiles,
  output: Pick<Output, 'add' | 'text'>,
): Promise<Exit | null> {
  const { sandbox, signal, db } = context;
  const workspace = await context.workspace();
  const { promise: ended, resolve, reject } = Promise.withResolvers<Exit | null>();
  let over = false;
  let loading: CallProgress['loading'];
  const onLoading: OnLoading = (state) => (loading = state);
  /** The host's own work, such as a download, which does not count against the command's time. */
  let errands = 0;
  let started = false;
  // Counted in ticks, not by the clock, so that a machine waking from sleep ends nothing.
  let ticks = 0;
  let reported = '';
  const clock = setInterval(() => {
    if (started && errands === 0 && ++ticks * REPORT_MS > seconds * 1000) resolve(null);
    const progress = { callId: context.callId, output: output.text, loading };
    // Once a second in any case, for a tab that has just opened.
    if (JSON.stringify(progress) !== reported || ticks % 10 === 0) sandbox.report(progress);
    reported = JSON.stringify(progress);
  }, REPORT_MS);

  async function errand<T>(work: () => Promise<T>): Promise<T> {
    errands++;
    try {
      return await work();
    } finally {
      errands--;
      loading = undefined;
    }
  }

  /** Some failures are not the command's to handle: only the user can mend them. */
  const guarded =
    <Args extends unknown[], T>(call: (...args: Args) => Promise<T>) =>
    async (...args: Args): Promise<T> => {
      if (over) throw new Error('The command has ended.');
      try {
        return await call(...args);
      } catch (error) {
        if (
          hasCode(
            error,
            'lapsed_grant',
            'needs_approval',
            'change_too_large',
            'part_missing',
            'not_run_again',
          )
        ) {
          over = true;
          reject(error);
        }
        throw error;
      }
    };

  const operations = hostOperations({ source, isTrial }, context, files);

  const connections = service?.connections ?? new Connections();
  let isUnseen = false;
  const host: Partial<Host> = {
    ...connections.calls,
    connect: guarded(async (port) => {
      const wire = await connectTo(db, { chatId: workspace.chatId, side: 'draft' }, port);
      isUnseen ||= wire !== null && files.hasChanges;
      return wire && connections.add(wire);
    }),
    stat: guarded((path) => files.stat(path)),
    list: guarded((path) => files.list(path)),
    read: guarded((path) => files.open(path)),
    listKnown: guarded(async (root) => files.listKnown(root)),
    recall: guarded(async () => files.command.memory?.recall() ?? { records: [], watched: [] }),
    search: guarded(async (all, expression) => {
      const { stored, others } = files.part(all);
      const kept = await context.searcher.narrow(workspace.chatId, { files: stored, ...expression }, signal);
      return kept && [...kept, ...others];
    }),
    write: guarded((path, bytes, how) => files.write(path, bytes, how)),
    makeDirectory: guarded((path) => files.makeDirectory(path)),
    remove: guarded((path) => files.remove(path)),
    // What git only rehearses has not happened.
    print: async (text, skipped) => (operations.question() ? undefined : output.add(text, skipped)),
    part: guarded((name) => errand(() => sandbox.part(name, onLoading, signal))),
    python: guarded(async () => {
      if (policyOf({ name: 'run_python', risk: 'sandbox' }, context.settings) === 'deny')
        throw denied('run_python');
      return errand(() => sandbox.python(onLoading, signal));
    }),
    wheels: () => db.pythonPackages.toArray(),
    invoke: guarded((name, input) => errand(() => operations.invoke(name, input))),
    exit: guarded(async (exitCode, _snapshot, dates = new Map(), learned?) => {
      if (learned) files.command.memory?.learn(learned, files.used.files);
      resolve({ exitCode, dates, isUnseen, recalledFiles: learned?.reads ?? 0 });
    }),
    ...service?.host,
  };

  const stop = (): void => reject(signal.reason);
  let runner: Awaited<ReturnType<Sandbox['start']>> | undefined;
  try {
    const forPython = kind === 'python' || /\b(python3?|pytest|sqlite3)\b/.test(source);
    runner = await errand(() => sandbox.start(onLoading, signal, forPython));
    signal.throwIfAborted();
    signal.addEventListener('abort', stop);
    const mounts = workspace.mounts
      .map(({ folder }) => `/${folder.name}`)
      .map((path) => ({ path, writable: workspace.canWrite(path) }));
    const scratch = files.temporary;
    serveRunner(
      runner.port,
      {
        kind,
        source,
        serves: service?.serves,
        env: context.env,
        scratch,
        mounts,
        directory: workspace.workingDirectory ?? scratch,
      },
      host,
    );
    started = true;
    const exit = await ended;
    const question = operations.question();
    if (question) throw question;
    return exit;
  } finally {
    over = true;
    clearInterval(clock);
    signal.removeEventListener('abort', stop);
    runner?.end();
    connections.closeAll();
  }
}
