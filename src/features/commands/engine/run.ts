import { DeskhandError } from '@/base/errors';
import { imageTypeOf } from '@/base/media';
import { decodeText } from '@/base/text';
import type { Context, Result } from '@/core/operations/operation';
import { showImages } from '@/core/operations/show-image';
import { isDirectoryItem, itemsOf } from '@/core/workspace/draft/items';
import { describeLeaves, someOf } from '@/core/workspace/journal/notes';
import type { Workspace } from '@/core/workspace/workspace';
import type { CommandCard, EndedCommand, Trial } from '@/features/commands/contract';
import { ASKS_TO_DELETE } from './caches';
import { noteSeen } from './command-effects';
import { CommandFiles } from './command-files';
import { execute, type Exit, type Script } from './execute';
import { FolderMemory } from './folder-memory';
import { Output } from './output';
import { Scratch } from './scratch';
import type { Sorted } from './sort-writes';

const MAX_IMAGES = 8;
const NAMED_FILES = 30;
/** Kept free for the exit code and the list of files. */
const SUMMARY_SHARE = 0.2;
/** How much of an output is searched for the results of tests. */
const WHOLE_OUTPUT_LENGTH = 8_000_000;

type Runner = Context<'sandbox' | 'search'>;

export interface Ran {
  exitCode: number;
  output: string;
}

interface Performed {
  exit: Exit | null;
  files: CommandFiles;
  scratch: Scratch;
  /** As much as the model is shown. */
  output: Output;
  ended: (sorted?: Sorted) => EndedCommand;
}

async function perform(script: Script, looksBehindPipe: boolean, context: Runner): Promise<Performed> {
  const startedAt = Date.now();
  const workspace = await context.workspace();
  const asksToDelete = ASKS_TO_DELETE.test(script.source);
  const opening = Scratch.open(context, workspace, { hides: !asksToDelete });
  const [scratch, memory] = await Promise.all([opening, FolderMemory.open(context.db, workspace, opening)]);
  const byModel = context.caller.kind === 'agent';
  const files = new CommandFiles(workspace, scratch, { asksToDelete, byModel, memory });
  const output = new Output(context.settings.outputLimit * (1 - SUMMARY_SHARE) - 100);
  const whole = new Output(WHOLE_OUTPUT_LENGTH);

  const statusFile = `${files.temporary}/.pipe-status`;
  const source = looksBehindPipe
    ? `${script.source}\nset -- \${PIPESTATUS[0]} $?; echo $1 > ${statusFile}; exit $2`
    : script.source;
  const exit = await execute({ ...script, source }, context, files, {
    add: (...printed) => [output, whole].forEach((one) => one.add(...printed)),
    get text() {
      return output.text;
    },
  });
  let exitCode = exit?.exitCode ?? null;
  if (exit && looksBehindPipe) {
    const status = await files.read(statusFile);
    await files.remove(statusFile);
    // Without the file, the shell has given up before the end.
    exitCode = status ? Number(decodeText(status)) : exit.exitCode || 1;
  }
  const ended = (sorted?: Sorted): EndedCommand => ({
    exitCode,
    output: whole.text,
    startedAt,
    workspace,
    used: files.used,
    packages: () => memory.packagesOf(files.used.files),
    written: (sorted?.changes ?? []).map(({ path, kind }) => ({
      path,
      kind: kind === 'directory' ? kind : 'file',
    })),
    isKept: !script.isTrial,
  });
  return { exit, files, scratch, output, ended };
}

export async function tryCommand(
  { source, seconds, looksBehindPipe }: Trial,
  context: Runner,
): Promise<EndedCommand> {
  const script = { kind: 'shell', source, seconds, isTrial: true } as const;
  const { exit, files, scratch, ended } = await perform(script, looksBehindPipe, context);
  if (!exit) return ended();
  const sorted = await files.sort();
  // A cache that speaks of build output which was thrown away would make the next build skip it.
  if (sorted.changes.length === 0) await scratch.save(sorted.scratch, exit.dates);
  return ended(sorted);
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

export async function runScript(script: Script, context: Runner): Promise<Result<Ran>> {
  const workspace = await context.workspace();
  const { outputLimit } = context.settings;
  const watches = await Promise.all(
    script.kind === 'shell'
      ? context.hooks.flatMap((hook) => hook.watchCommand?.(script.source, context) ?? [])
      : [],
  );
  const looksBehindPipe = watches.some((watch) => watch.looksBehindPipe);
  const { exit, files, scratch, output, ended } = await perform(script, looksBehindPipe, context);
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
  if (context.caller.kind === 'agent')
    await noteSeen(workspace, files.looked, exit.recalledFiles, output.text);
  const dropped = await scratch.save(sorted.scratch, dates);
  const named = (paths: Iterable<string>): string => someOf([...paths].map((path) => workspace.show(path)));

  const card: CommandCard = { kind: 'command', exitCode, output: output.text, images: [] };
  const whole = ended(sorted);
  for (const { onEnd } of watches) Object.assign(card, await onEnd(whole));
  const made = files.products(imageTypeOf).slice(0, MAX_IMAGES);
  for (const [path, bytes] of made)
    card.images.push({ path: workspace.show(path), hash: await workspace.attach(bytes) });
  const images = await showImages(
    context,
    made.map(([path, bytes]) => [workspace.show(path), bytes]),
  );
  const notes = [
    exitCode !== 0 && `Exit code ${exitCode}`,
    whole.exitCode !== exitCode && whole.exitCode !== 0 && `Exit code ${whole.exitCode} before the pipe`,
    card.images.length > 0 && `The user sees ${card.images.length === 1 ? 'the image' : 'the images'}`,
    describeChanges(workspace, (outputLimit * SUMMARY_SHARE) / 2),
    exit.isUnseen && 'A server sees the changes of a command only once that has ended',
    files.leaves.size > 0 && describeLeaves(named(files.leaves)),
    sorted.products.size > 0 &&
      `Only commands see these, which never reach the disk: ${named(sorted.products)}`,
    sorted.leftOnDisk.size > 0 &&
      `Still on the disk: ${named(sorted.leftOnDisk)}. A cache is deleted there only by a command such as rm that does not make it again`,
    dropped.length > 0 && `The scratch was full, so these are gone: ${named(dropped)}`,
  ].filter(Boolean);
  const text = [output.text.trimEnd(), ...notes.map((note) => `[${note}]`)].filter(Boolean).join('\n');
  return { text, images, card, truncated: output.truncated, value: { exitCode, output: output.text } };
}
