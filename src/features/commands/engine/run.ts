import { DeskhandError, hasCode } from '@/base/errors';
import { imageTypeOf } from '@/base/media';
import type { Context, Result } from '@/core/operations/operation';
import { denied, policyOf } from '@/core/operations/policy';
import { isDirectoryItem, itemsOf } from '@/core/workspace/draft/items';
import { describeLeaves, someOf } from '@/core/workspace/journal/notes';
import type { Workspace } from '@/core/workspace/workspace';
import type { CommandCard } from '@/features/commands/contract';
import { serveRunner } from '@/sandbox/kernel/host-port';
import type { CallProgress, Host, OnLoading, Sandbox } from '@/sandbox/kernel/protocol';
import { ASKS_TO_DELETE } from './caches';
import { noteSeen } from './command-effects';
import { CommandFiles } from './command-files';
import { Output } from './output';
import { missingPackages, unknownExtras } from './packages';
import { Scratch } from './scratch';

const REPORT_MS = 100;
const MAX_IMAGES = 8;
const NAMED_FILES = 30;
/** Kept free for the exit code and the list of files. */
const SUMMARY_SHARE = 0.2;

const READING = ['git_status', 'git_diff', 'git_log', 'git_show', 'git_branch', 'git_files'];
const ASKING = ['git_commit', 'git_create_branch', 'install_python_packages'];

export interface Script {
  kind: 'shell' | 'python';
  source: string;
  seconds: number;
}

export interface Ran {
  exitCode: number;
  output: string;
}

interface Exit {
  exitCode: number;
  dates: Map<string, number>;
}

/** Resolves to null when the time is up. Either way the runner is dead by then. */
async function execute(
  { kind, source, seconds }: Script,
  context: Context<'sandbox' | 'search'>,
  files: CommandFiles,
  output: Output,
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
        if (hasCode(error, 'lapsed_grant', 'needs_approval', 'change_too_large', 'part_missing')) {
          over = true;
          reject(error);
        }
        throw error;
      }
    };

  let wroteToGit = false;
  async function invoke(name: string, input: Record<string, unknown>): Promise<string> {
    if (![...READING, ...ASKING].includes(name)) throw new Error(`${name} is not available in the sandbox.`);
    if (name === 'install_python_packages' && (await missingPackages(db, input.packages)).length === 0)
      return ['Installed.', ...(await unknownExtras(db, input.packages))].join(' ');
    // The command runs again after each approval, which must not repeat a commit.
    if (wroteToGit && ASKING.includes(name))
      throw new Error('Run this as a command of its own: this one has written to git already.');
    await files.flush();
    const { text } = await (READING.includes(name)
      ? context.invokeByName(name, input)
      : errand(() => context.invokeByName(name, input)));
    wroteToGit ||= name.startsWith('git_') && ASKING.includes(name);
    return text;
  }

  const host: Host = {
    stat: guarded((path) => files.stat(path)),
    list: guarded((path) => files.list(path)),
    read: guarded((path) => files.open(path)),
    search: guarded(async (root, query) => {
      if (!(await files.isAsStored(root, query.includeIgnored))) return null;
      const whole = { ...query, root, limit: 0, withPaths: true };
      const { paths, skipped } = await context.searcher.findText(workspace.chatId, whole, signal);
      return [...paths, ...skipped];
    }),
    write: guarded((path, bytes, how) => files.write(path, bytes, how)),
    makeDirectory: guarded((path) => files.makeDirectory(path)),
    remove: guarded((path) => files.remove(path)),
    print: async (text, skipped) => output.add(text, skipped),
    part: guarded((name) => errand(() => sandbox.part(name, onLoading, signal))),
    python: guarded(async () => {
      if (policyOf({ name: 'run_python', risk: 'sandbox' }, context.settings) === 'deny')
        throw denied('run_python');
      return errand(() => sandbox.python(onLoading, signal));
    }),
    wheels: () => db.pythonPackages.toArray(),
    invoke: guarded(invoke),
    exit: async (exitCode, _snapshot, dates = new Map()) => resolve({ exitCode, dates }),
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
      { kind, source, env: context.env, scratch, mounts, directory: workspace.workingDirectory ?? scratch },
      host,
    );
    started = true;
    return await ended;
  } finally {
    over = true;
    clearInterval(clock);
    signal.removeEventListener('abort', stop);
    runner?.end();
  }
}

function describeChanges(workspace: Workspace, room: number): string {
  const names = itemsOf(workspace.changes.map((change) => ({ ...change, renamedFrom: undefined }))).map(
    (item) => {
      const { path, before, after } = item.change;
      return `${workspace.show(path)}${isDirectoryItem(item) ? '/' : ''}${before === null ? ' (new)' : after === null ? ' (deleted)' : ''}`;
    },
  );
  if (names.length === 0) return '';
  let shown = names.slice(0, NAMED_FILES);
  while (shown.join(', ').length > room) shown = shown.slice(0, -1);
  return `Changed ${names.length} ${names.length === 1 ? 'file' : 'files'}: ${[...shown, ...(shown.length < names.length ? ['…'] : [])].join(', ')}`;
}

export async function runScript(
  script: Script,
  context: Context<'sandbox' | 'search'>,
): Promise<Result<Ran>> {
  const workspace = await context.workspace();
  const asksToDelete = ASKS_TO_DELETE.test(script.source);
  const scratch = await Scratch.open(context, workspace, { hides: !asksToDelete });
  const byModel = context.caller.kind === 'agent';
  const files = new CommandFiles(workspace, scratch, { asksToDelete, byModel });
  const { outputLimit } = context.settings;
  const output = new Output(outputLimit * (1 - SUMMARY_SHARE) - 100);

  const exit = await execute(script, context, files, output);
  if (exit === null) {
    const { seconds } = script;
    const printed = output.text && ` It had printed:\n${output.text}`;
    throw new DeskhandError(
      'timed_out',
      `It was ended after ${seconds} s, and changed no file. Do less at once, or raise timeout.${printed}`,
      { seconds },
    );
  }
  const { exitCode, dates } = exit;
  const sorted = await files.flush();
  if (byModel) await noteSeen(workspace, files.looked, output.text);
  const dropped = await scratch.save(sorted.scratch, dates);
  const named = (paths: Iterable<string>): string => someOf([...paths].map((path) => workspace.show(path)));

  const card: CommandCard = { kind: 'command', exitCode, output: output.text, images: [] };
  for (const [path, bytes] of files.products(imageTypeOf).slice(0, MAX_IMAGES)) {
    card.images.push({ path: workspace.show(path), hash: await workspace.attach(bytes) });
  }
  const notes = [
    exitCode !== 0 && `Exit code ${exitCode}`,
    card.images.length > 0 && `The user sees ${card.images.length === 1 ? 'the image' : 'the images'}`,
    describeChanges(workspace, (outputLimit * SUMMARY_SHARE) / 2),
    files.leaves.size > 0 && describeLeaves(named(files.leaves)),
    sorted.products.size > 0 &&
      `Only commands see these, which never reach the disk: ${named(sorted.products)}`,
    sorted.leftOnDisk.size > 0 &&
      `Still on the disk: ${named(sorted.leftOnDisk)}. A cache is deleted there only by a command such as rm that does not make it again`,
    dropped.length > 0 && `The scratch was full, so these are gone: ${named(dropped)}`,
  ].filter(Boolean);
  const text = [output.text.trimEnd(), ...notes.map((note) => `[${note}]`)].filter(Boolean).join('\n');
  return { text, card, truncated: output.truncated, value: { exitCode, output: output.text } };
}
