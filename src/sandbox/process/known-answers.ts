import { AnswerReader, HEADER, keyOf } from '@/sandbox/kernel/answer-table';
import { isAtOrBelow } from '@/sandbox/kernel/paths';
import { QUESTIONS, type Answer } from '@/sandbox/kernel/wire';

const MAX_RECENT = 50_000;

// A program may replace these globals, for a test of its own.
const { parse, stringify } = JSON;
const { add, load } = Atomics;

/** What a process can tell about files without a call to the kernel. */
export class KnownAnswers {
  private readonly table: AnswerReader;
  /** Answers about the other files. Each holds until the kernel counts another change. */
  private readonly recent = new Map<string, { changes: number; json: string }>();

  constructor(
    memory: SharedArrayBuffer,
    private readonly scratch: string,
  ) {
    this.table = new AnswerReader(memory);
  }

  /** Calls `ask` only if the answer is not known. */
  answer(method: string, args: unknown[], ask: () => Answer): Answer {
    if (!QUESTIONS.has(method)) return ask();
    const key = keyOf(method, args);
    const { numbers } = this.table;
    const settled = this.table.get(key);
    if (settled && method === 'read') add(numbers, HEADER.reads, 1);
    if (settled || method === 'read') return settled ?? ask();

    const changes = load(
      numbers,
      isAtOrBelow(String(args[0]), this.scratch) ? HEADER.scratch : HEADER.folders,
    );
    const known = this.recent.get(key);
    if (known?.changes === changes) return parse(known.json) as Answer;
    const answer = ask();
    if (this.recent.size >= MAX_RECENT) this.recent.clear();
    if ('value' in answer) this.recent.set(key, { changes, json: stringify(answer) });
    return answer;
  }

  /** Whether reading the whole file would take no call. */
  holds(file: string): boolean {
    return this.table.has(keyOf('read', [file]));
  }

  /** What a process of this chat has given to `remember`. */
  recall(file: string, kind: string): unknown {
    const answer = this.table.get(keyOf('remember', [file, kind]));
    return answer && 'value' in answer ? answer.value : undefined;
  }
}
