import { LRUCache } from 'lru-cache';
import { mountOf } from '@/base/paths';
import { KnownSecrets } from '@/core/secrets/known-secrets';
import type { KeySource } from '@/core/secrets/stored-keys';
import type { Workspace } from '@/core/workspace/workspace';
import { batchesOf, HeldTexts, type Source, type Texts } from './held-texts';
import { pacer } from './pacer';
import { FolderFilters } from './stored-filters';

const BATCHES_AT_ONCE = 4;
const MAX_REMEMBERED_QUERIES = 8;

export interface Listed {
  sources: Source[];
  hidden: number;
  /** The paths of the sources whose text is packed. */
  documents?: string[];
}

/** Tells the share of the files that has been read. It is not known while they are being listed. */
export type OnProgress = (share?: number) => void;

export interface Listing {
  /** Equal for queries that ask for the same files. */
  key: string;
  root: string;
  list: () => Promise<Listed>;
}

/** What searches remember of folders: which files a query covers, and their texts or filters. */
export class FileIndex {
  readonly texts: HeldTexts;
  private readonly listed = new LRUCache<string, Listed & { revision: string }>({
    max: MAX_REMEMBERED_QUERIES,
  });
  private readonly filters = new Map<string, Promise<FolderFilters>>();

  constructor(
    budget: number,
    private readonly source: KeySource,
  ) {
    this.texts = new HeldTexts(budget);
  }

  /** Call it before anything that is held is used. */
  async secrets(): Promise<KnownSecrets> {
    const secrets = await KnownSecrets.open(this.source);
    await this.texts.forgetSecrets(secrets);
    return secrets;
  }

  filtersOf(workspace: Workspace, mount: string, secrets: KnownSecrets): Promise<FolderFilters> | undefined {
    const folder = workspace.mounts.find((one) => one.folder.name === mount)?.folder;
    if (!folder) return undefined;
    const key = `${folder.id}/${folder.name}`;
    if (!this.filters.has(key)) this.filters.set(key, FolderFilters.load(this.source.db, folder, secrets));
    return this.filters.get(key);
  }

  async sourcesOf(
    workspace: Workspace,
    { key, root, list }: Listing,
    secrets: KnownSecrets,
  ): Promise<Listed> {
    const revision = await workspace.revision(root, { isUrgent: true });
    const known = this.listed.get(key);
    if (known?.revision === revision) return known;
    const [listed, filters] = await Promise.all([list(), this.filtersOf(workspace, mountOf(root), secrets)]);
    const stored = (await filters?.holdsFor(secrets)) ? filters : undefined;
    for (const source of listed.sources) {
      const { path, content } = source;
      if (!(content instanceof File)) continue;
      const claimed = stored?.claim(path, content);
      source.held = this.texts.get(content) ?? (claimed && this.texts.add(content, claimed));
    }
    this.listed.delete(key);
    // A file that was named has no listing whose change would start a new revision.
    if (revision && listed.sources.every(({ content }) => content) && listed.sources.length > 0)
      this.listed.set(key, { ...listed, revision });
    return listed;
  }

  /** Calls `visit` for each of `wanted` in turn, with null for a file that is too large or unreadable. */
  async scan(
    workspace: Workspace,
    { all, wanted, secrets }: { all: Source[]; wanted: Source[]; secrets: KnownSecrets },
    visit: (source: Source, text: string | null) => void,
    onProgress: OnProgress = () => {},
  ): Promise<void> {
    // Reading ahead goes on beside a search, so what is in memory is noted now.
    const atHand = wanted.map((source) => this.refresh(source).held?.text);
    const batches = batchesOf(wanted.filter((_, at) => atHand[at] === undefined));
    if (batches.length > 0 && this.texts.makeRoom(all))
      for (const [key, { sources }] of Array.from(this.listed)) if (sources !== all) this.listed.delete(key);

    const reading: Promise<Texts>[] = [];
    let [texts, done]: [Texts, number] = [new Map(), 0];
    const pace = pacer(250);
    for (const [at, source] of wanted.entries()) {
      const pause = pace();
      if (pause) await pause;
      if (source === batches[done]?.[0]) {
        for (const batch of batches.slice(done + reading.length, done + BATCHES_AT_ONCE)) {
          const read = this.texts.read(workspace, batch, secrets);
          // It is awaited in its turn, unless an earlier batch fails first.
          read.catch(() => {});
          reading.push(read);
        }
        texts = (await reading.shift()) ?? texts;
        if (batches.length > ++done) onProgress(done / batches.length);
      }
      visit(source, atHand[at] ?? texts.get(source) ?? null);
    }
    if (batches.length > 0) void this.texts.addTrigrams();
  }

  /** Another query may have read the file since this source was listed. */
  refresh(source: Source): Source {
    if (!source.held && source.content instanceof Blob) source.held = this.texts.get(source.content);
    return source;
  }
}
