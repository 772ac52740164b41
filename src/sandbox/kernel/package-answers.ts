import type { Bytes } from '@/base/entries';
import { parentOf } from '@/base/paths';
import { AnswerWriter, HEADER, keyOf, recordOf } from './answer-table';
import { concat } from './bytes';
import type { FileCalls } from './calls';
import { isAtOrBelow, isInPackage } from './paths';
import type { Host, Learned } from './protocol';
import { STAND_INS } from './stand-in-names';

/**
 * A test run asks thousands of questions about installed packages, and the next run asks the same. This keeps the
 * answers where every process can read them, and hands them to the host for the chat's next command.
 */
export class PackageAnswers {
  private table?: AnswerWriter;
  private opening?: Promise<SharedArrayBuffer>;
  private isVoid = false;
  /** Where the host would hear of a change, so that an answer may outlast the command. */
  private watched: string[] = [];
  private readonly lasting: Bytes[] = [];
  private readonly kept = new Set<string>();

  constructor(
    private readonly host: Pick<Host, 'recall'>,
    private readonly find: FileCalls['find'],
    private readonly scratch: string,
  ) {}

  /** The table's memory, for a process that is about to start. */
  open(): Promise<SharedArrayBuffer> {
    return (this.opening ??= this.load());
  }

  /** `args` start with a path. Nothing is kept unless the answer depends on installed packages alone. */
  async keep(method: string, args: unknown[], parts: Uint8Array[]): Promise<void> {
    const [path, key] = [String(args[0]), keyOf(method, args)];
    if (this.isVoid || this.kept.has(key) || !this.isSettled(path)) return;
    const real = await this.nearest(path).catch(() => '/');
    if (!this.isSettled(real)) return;
    const record = recordOf(key, parts);
    this.kept.add(key);
    const isWatched = (one: string): boolean => this.watched.some((root) => isAtOrBelow(one, root));
    if (this.table?.add(record) && isWatched(path) && isWatched(real)) this.lasting.push(record);
  }

  /** Something at this real path has changed. */
  noteChange(path: string): void {
    this.isVoid ||= this.isSettled(path);
    if (!this.table) return;
    Atomics.store(this.table.numbers, HEADER.isVoid, Number(this.isVoid));
    Atomics.add(this.table.numbers, isAtOrBelow(path, this.scratch) ? HEADER.scratch : HEADER.folders, 1);
  }

  get learned(): Learned {
    const reads = this.table ? Atomics.load(this.table.numbers, HEADER.reads) : 0;
    return { records: this.isVoid ? null : concat(this.lasting), reads };
  }

  private async load(): Promise<SharedArrayBuffer> {
    const { records, watched } = await this.host.recall();
    this.watched = [...watched, STAND_INS];
    this.table = new AnswerWriter();
    for (const some of records) this.table.add(some);
    this.noteChange('/');
    return this.table.memory;
  }

  private isSettled(path: string): boolean {
    return isAtOrBelow(path, STAND_INS) || (isInPackage(path) && !isAtOrBelow(path, this.scratch));
  }

  /** The real path of what is there, or else of the nearest directory above it. */
  private async nearest(path: string): Promise<string> {
    return (await this.find(path))?.real ?? this.nearest(parentOf(path));
  }
}
