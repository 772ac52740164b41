import ignore, { type Ignore } from 'ignore';
import type { DirectoryEntry, OpenEntry } from '@/base/entries';
import { hasCode } from '@/base/errors';
import { baseName } from '@/base/paths';
import { decodeText } from '@/base/text';
import { isInGitDirectory } from '@/core/workspace/guards';
import type { Files, Side } from '@/features/git/engine/history';
import { isHidden, pathOf, type Repository } from '@/features/git/engine/repository';
import { isOn } from '@/features/git/engine/store/config';
import { REGULAR, SUBMODULE, SYMLINK } from '@/features/git/engine/store/formats';
import { blockedAsNull, once } from '@/features/git/engine/store/git-files';
import type { IndexEntry } from '@/features/git/engine/store/index-file';
import { oidOf } from '@/features/git/engine/store/objects';
import { attributesFrom } from './attributes';
import { conversionOf, type Conversion } from './conversion';
import { directoryOf, stageOf, type Stage } from './stage';

const FILES_AT_ONCE = 64;

/** The names that git does not track. A nested repository, and an ignored directory, is one name that ends in a slash. */
export interface Others {
  untracked: string[];
  ignored: string[];
}

/** The working files under the chat's draft. */
export interface WorkingTree extends Conversion {
  stage: Stage;
  /** A file as `git add` would store it now. What the browser or the veil hides counts as unchanged. */
  current: (name: string) => Promise<Side | undefined>;
  /** The same, for the tracked files that `wanted` picks. */
  tracked: (wanted: (name: string) => boolean) => Promise<Files>;
  /** With the hidden ones, which a pathspec leaves out. */
  others: (enters?: (directory: string) => boolean, options?: { withIgnored?: boolean }) => Promise<Others>;
  isIgnored: (name: string, isDirectory?: boolean) => Promise<boolean>;
  entryAt: (name: string) => Promise<OpenEntry | undefined>;
}

/** The rules of each `.gitignore`, the nearest first. */
type Rules = [directory: string, rules: Ignore][];

/** The nearest file that has a rule for the name decides. */
function isRuledOut(all: Rules, name: string): boolean {
  const verdicts = all.map(([directory, rules]) => rules.test(name.slice(directory.length)));
  return verdicts.find(({ ignored, unignored }) => ignored || unignored)?.ignored ?? false;
}

/** The ids of files that are known to be as git has them, or that need no conversion. A disk that is watched keeps an unchanged file's `File`. */
const hashed = new WeakMap<Blob, string>();

async function openWorkingTree(repository: Repository): Promise<WorkingTree> {
  const { root, workspace, files, config, isReading: recalled } = repository;
  const [stage] = await Promise.all([
    stageOf(repository),
    recalled && workspace.revision(root),
    files.read('info/exclude'),
  ]);
  const ignorecase = isOn(config, 'core.ignorecase');
  // A Mac may spell a name in another normal form than git does.
  const fold = (name: string): string => (ignorecase ? name.toLowerCase() : name).normalize();

  const hiddenIn = new Map<string, DirectoryEntry[]>();
  const listing = once(async (directory): Promise<Map<string, OpenEntry>> => {
    const hidden: DirectoryEntry[] = [];
    hiddenIn.set(directory, hidden);
    let name = directory.slice(0, -1);
    if (name && isHidden(repository, name)) return new Map();
    if (name && ignorecase) name = directoryOf(name) + ((await entryAt(name))?.name ?? baseName(`/${name}`));
    const onHidden = (path: string): void => void hidden.push({ name: baseName(path), kind: 'file' });
    const opened = await workspace
      .openTrue(pathOf(repository, name), { recalled, onHidden })
      .catch(blockedAsNull);
    return new Map(opened?.map((entry) => [fold(entry.name), entry]));
  });

  async function entryAt(name: string): Promise<OpenEntry | undefined> {
    const directory = directoryOf(name);
    return (await listing(directory)).get(fold(name.slice(directory.length)));
  }

  async function textIn(directory: string, name: string): Promise<string | null> {
    const bytes =
      (await listing(directory)).has(name) &&
      (await workspace.readTrue(pathOf(repository, directory + name)));
    return bytes ? decodeText(bytes) : null;
  }

  const conversion = conversionOf(
    repository,
    stage.own,
    attributesFrom(
      (directory) => textIn(directory, '.gitattributes'),
      () => files.text('info/attributes'),
      ignorecase,
    ),
  );

  /** Whether that is known without reading the file. */
  function isUnchanged({ size, modifiedAt, oid }: IndexEntry, file?: OpenEntry): boolean {
    if (file?.kind !== 'file' || !(file.content instanceof File)) return false;
    const { content } = file;
    // A `File`'s size and date cost more to ask for than this.
    if (hashed.get(content) === oid) return true;
    const untouched =
      content.size === size &&
      Math.abs(content.lastModified - modifiedAt) <= 1 &&
      modifiedAt < stage.writtenAt - 1;
    if (untouched) hashed.set(content, oid);
    return untouched;
  }

  const current = once(async (name): Promise<Side | undefined> => {
    const entry = stage.entries.get(name)?.at(-1);
    const isOutOfSight = entry?.assumed || entry?.mode === SYMLINK || entry?.mode === SUBMODULE;
    if (isOutOfSight || name.includes('\uFFFD') || isHidden(repository, name)) return entry;
    const path = pathOf(repository, name);
    const file = await entryAt(name);
    if (file?.kind !== 'file') {
      // The browser does not list certain names, and such a file is not deleted.
      return workspace.statTrue(path).then(
        () => undefined,
        (error: unknown) => (hasCode(error, 'blocked_name') ? entry : Promise.reject(error)),
      );
    }
    if (entry && isUnchanged(entry, file)) return entry;
    const { content } = file;
    const listed = content instanceof Blob ? await content.arrayBuffer().catch(() => null) : content;
    // A `File` cannot be read once the file has changed.
    const raw = listed ? new Uint8Array(listed) : await workspace.readTrue(path);
    if (!raw) return undefined;
    const { bytes, filter } = await conversion.toStored(name, raw);
    const oid = await oidOf('blob', bytes);
    if (listed && content instanceof Blob && !raw.includes(13) && !filter) hashed.set(content, oid);
    // Nor does it show permissions, so a file keeps the mode that git has for it.
    return oid === entry?.oid ? entry : { oid, mode: entry?.mode ?? REGULAR, bytes, filter };
  });

  async function tracked(wanted: (name: string) => boolean): Promise<Files> {
    const found: Files = new Map();
    const doubtful: string[] = [];
    await Promise.all(
      [...stage.byDirectory].map(async ([directory, all]) => {
        const inside = all.filter(({ name }) => wanted(name));
        const listed = inside.length > 0 ? await listing(directory) : undefined;
        for (const entry of inside) {
          if (isUnchanged(entry, listed?.get(entry.name.slice(directory.length))))
            found.set(entry.name, entry);
          else doubtful.push(entry.name);
        }
      }),
    );
    for (let start = 0; start < doubtful.length; start += FILES_AT_ONCE) {
      const batch = doubtful.slice(start, start + FILES_AT_ONCE);
      for (const [at, side] of (await Promise.all(batch.map(current))).entries())
        if (side) found.set(batch[at] ?? '', side);
    }
    return found;
  }

  const rulesIn: (directory: string) => Promise<Rules> = once(async (directory) => {
    const own = (text: string | null): Rules =>
      text ? [[directory, ignore({ ignorecase, allowRelativePaths: true }).add(text)]] : [];
    const [text, above] = await Promise.all([
      textIn(directory, '.gitignore'),
      directory ? rulesIn(directoryOf(directory)) : files.text('info/exclude').then(own),
    ]);
    return [...own(text), ...above];
  });

  async function isIgnored(name: string, isDirectory = false): Promise<boolean> {
    if (name === '' || stage.entries.has(name)) return false;
    const directory = directoryOf(name);
    const shown = isDirectory || (await entryAt(name))?.kind === 'directory' ? `${name}/` : name;
    return isRuledOut(await rulesIn(directory), shown) || isIgnored(directory.slice(0, -1), true);
  }

  const others: WorkingTree['others'] = async (enters = () => true, { withIgnored = false } = {}) => {
    const found: Others = { untracked: [], ignored: [] };
    let folded: Set<string> | undefined;
    const isKnown = (name: string): boolean =>
      stage.entries.has(name) ||
      stage.byDirectory.has(name) ||
      ((ignorecase || /\P{ASCII}/u.test(name)) &&
        (folded ??= new Set([...stage.entries.keys(), ...stage.byDirectory.keys()].map(fold))).has(
          fold(name),
        ));

    async function visit(directory: string, isAllIgnored: boolean): Promise<void> {
      const entries = [...(await listing(directory)).values(), ...(hiddenIn.get(directory) ?? [])];
      if (!isKnown(directory) && entries.some(({ name }) => name === '.git'))
        return void found.untracked.push(directory);
      const rules = withIgnored ? [] : await rulesIn(directory);
      const below: Promise<void>[] = [];
      for (const { name: base, kind } of entries) {
        const name = directory + base;
        if (kind === 'file' ? isKnown(name) : stage.entries.get(name)?.[0]?.mode === SUBMODULE) continue;
        if (isInGitDirectory(base) || (kind === 'directory' && !enters(name))) continue;
        const shown = kind === 'file' ? name : `${name}/`;
        const ignored = isAllIgnored || isRuledOut(rules, shown);
        if (kind === 'directory' && (!ignored || isKnown(shown))) below.push(visit(shown, ignored));
        else found[ignored ? 'ignored' : 'untracked'].push(shown);
      }
      await Promise.all(below);
    }
    await visit('', false);
    return found;
  };

  return { ...conversion, stage, current, tracked, others, isIgnored, entryAt };
}

const trees = new WeakMap<Repository, Promise<WorkingTree>>();

/** As it was before this command. */
export function workingTreeOf(repository: Repository): Promise<WorkingTree> {
  if (!trees.has(repository)) trees.set(repository, openWorkingTree(repository));
  return trees.get(repository) as Promise<WorkingTree>;
}
