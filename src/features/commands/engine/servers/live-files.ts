import { toFailure } from '@/base/errors';
import { ancestorsOf, isInside, mountOf } from '@/base/paths';
import type { Context } from '@/core/operations/operation';
import { versionOf } from '@/core/workspace/blobs';
import { isInGitDirectory } from '@/core/workspace/guards';
import { openWorkspace } from '@/core/workspace/open';
import { DIRECTORY } from '@/core/workspace/records';
import { isDependency } from '@/core/workspace/veil/names';
import type { Workspace } from '@/core/workspace/workspace';
import type { Place } from '@/features/commands/contract';
import type { Entry } from '@/features/commands/engine/command-effects';
import { CommandFiles } from '@/features/commands/engine/command-files';
import { Scratch, type ScratchWrite } from '@/features/commands/engine/scratch';
import { entryOf } from '@/features/commands/engine/writes';

/** Installed packages are too many to watch. Their manager rewrites one of these whenever it changes any. */
export const INSTALL_RECORD =
  /\/node_modules\/\.(package-lock\.json|modules\.yaml|yarn-integrity|yarn-state\.yml)$/;
const AT_ONCE = 64;

interface Sighting {
  /** The size and the date. Where they have stayed, the bytes are not read again. */
  stamp?: string;
  content: string | null;
}

async function sight(workspace: Workspace, path: string, before?: Sighting): Promise<Sighting> {
  try {
    const stat = await workspace.statTrue(path);
    if (stat?.kind === 'directory')
      return {
        content: ((await workspace.list(path)) ?? [])
          .map(({ name }) => name)
          .sort()
          .join('/'),
      };
    const stamp = stat?.modifiedAt === undefined ? undefined : `${stat.size} ${stat.modifiedAt}`;
    if (stamp && stamp === before?.stamp) return before;
    return { stamp, content: await workspace.readTrue(path).then(versionOf, () => stamp ?? null) };
  } catch (error) {
    return { content: toFailure(error).code };
  }
}

/** The files of a program that outlives changes to them. It knows which of those that it has looked at are outdated. */
export class LiveFiles {
  readonly files: CommandFiles;
  private readonly sightings = new Map<string, Promise<Sighting>>();
  private readonly saved = new Map<string, Entry | 'gone'>();

  private constructor(
    private readonly context: Context,
    readonly place: Place,
    public workspace: Workspace,
    private scratch: Scratch,
  ) {
    this.files = new CommandFiles(workspace, scratch, { asksToDelete: false, byModel: false });
  }

  static async open(context: Context, place: Place): Promise<LiveFiles> {
    return new LiveFiles(context, place, ...(await LiveFiles.current(context, place)));
  }

  private static async current(context: Context, { chatId, side }: Place): Promise<[Workspace, Scratch]> {
    const workspace = await openWorkspace(context, chatId, { withDraft: side === 'draft' });
    return [workspace, await Scratch.open(context, workspace, { hides: true })];
  }

  /** Call it before the program is told anything of the path, so that no change can fall in between. */
  async note(path: string): Promise<void> {
    const isOwn = INSTALL_RECORD.test(path) || !(isDependency(path) || isInGitDirectory(path));
    if (!isOwn || !this.workspace.mounts.some(({ folder }) => folder.name === mountOf(path))) return;
    if (!this.sightings.has(path)) this.sightings.set(path, sight(this.workspace, path));
    await this.sightings.get(path);
  }

  /** Moves on to the files as they are now, and returns the paths that the program knows otherwise. */
  async refresh(): Promise<string[]> {
    const [workspace, scratch] = await LiveFiles.current(this.context, this.place);
    [this.workspace, this.scratch] = [workspace, scratch];
    this.files.moveTo(workspace, scratch, []);
    const [paths, changed] = [[...this.sightings.keys()], [] as string[]];
    const compare = async (path: string): Promise<void> => {
      const before = await this.sightings.get(path);
      const now = await sight(workspace, path, before);
      this.sightings.set(path, Promise.resolve(now));
      if (now.content !== before?.content) changed.push(path);
    };
    while (paths.length > 0) await Promise.all(paths.splice(0, AT_ONCE).map(compare));
    this.files.moveTo(workspace, scratch, changed);
    return changed.sort().reverse();
  }

  /** Stores its temporary files in the scratch, and below `/tmp/<name>` those that it wrote in a folder. */
  async save(name: string): Promise<void> {
    const { temporary } = this.files;
    const { changes, scratch } = await this.files.sort();
    const copies = changes.flatMap((write): ScratchWrite[] => {
      const path = `${temporary}/${name}${write.path}`;
      return [
        ...ancestorsOf(path).map((one): ScratchWrite => ({ path: one, entry: DIRECTORY })),
        { path, entry: entryOf(write) },
      ];
    });
    // A cache speaks of build output which no command sees, and would make their builds skip it.
    const due = [...scratch.filter(({ path }) => isInside(path, temporary)), ...copies].filter(
      ({ path, entry }) => this.saved.get(path) !== entry,
    );
    for (const { path, entry } of due) this.saved.set(path, entry);
    if (due.length > 0) await this.scratch.save(due, new Map());
  }
}
