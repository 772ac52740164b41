import type { Bytes } from '@/base/entries';
import type { Disk, FileStore } from '@/core/workspace/disk/disk';
import { MIRROR_PREFIX } from '@/core/workspace/guards';
import type { Mirror } from '@/features/backup/contract';
import { encodeFile, FILE_LENGTH } from './record-file';

/** The mirror's files, by paths such as `deskhand-mirror-<device>/records/<id>.jsonl`. */
export class MirrorFolder {
  /** The only directory that this device writes. */
  readonly own: string;
  private readonly disk: Disk;

  constructor(
    private readonly store: FileStore,
    private readonly mirror: Mirror,
  ) {
    this.own = MIRROR_PREFIX + mirror.deviceId;
    this.disk = store.openDisk({ id: 'mirror', name: mirror.name, handle: mirror.handle, updatedAt: 0 });
  }

  assertWritable(): Promise<void> {
    return this.disk.assertWritable();
  }

  /** Null if there is no such directory. */
  async list(directory: string): Promise<string[] | null> {
    const entries = await this.disk.list(this.full(directory));
    return entries && entries.map(({ name }) => (directory ? `${directory}/${name}` : name)).sort();
  }

  async recordFiles(device: string): Promise<string[]> {
    // Sync services keep their unfinished downloads under other endings, or behind a dot.
    return ((await this.list(`${device}/records`)) ?? []).filter((path) => /\/[^./][^/]*\.jsonl$/.test(path));
  }

  read(path: string): Promise<Bytes | null> {
    return this.disk.read(this.full(path));
  }

  async sizeOf(path: string): Promise<number | null> {
    const stat = await this.disk.stat(this.full(path));
    return stat?.kind === 'file' ? stat.size : null;
  }

  write(path: string, content: Bytes | string): Promise<void> {
    const bytes = typeof content === 'string' ? new TextEncoder().encode(content) : content;
    return this.disk.write(this.full(path), bytes, async () => {});
  }

  remove(path: string): Promise<void> {
    return this.disk.remove(this.full(path));
  }

  /** Writes encoded lines as new files of bounded size, unless they must stay `together`. Returns the paths. */
  async append(lines: string[], together = false): Promise<string[]> {
    const paths: string[] = [];
    for (let start = 0; start < lines.length;) {
      let end = start;
      for (let length = 0; end < lines.length && (together || length < FILE_LENGTH); end++)
        length += lines[end]?.length ?? 0;
      const path = `${this.own}/records/${this.store.newId()}.jsonl`;
      await this.write(path, encodeFile(lines.slice(start, end)));
      paths.push(path);
      start = end;
    }
    return paths;
  }

  private full(path: string): string {
    return `/${this.mirror.name}/${path}`.replace(/\/$/, '');
  }
}
