import type { Start } from './calls';
import type { Host, ProgramName, WarmUp } from './protocol';
import type { ProcessWorker, StartWorker } from './workers';

/** A worker that has loaded its program and runs no process yet. */
type Spare = ProcessWorker & { watcher: { onDeath: (cause: string) => void } };

/** Starts workers ahead of their processes, since loading a program takes longer than many a process runs. */
export class Reserve {
  private readonly spares = new Map<ProgramName, Spare>();
  private readonly scripts = new Map<ProgramName, Promise<Blob>>();

  constructor(private readonly startWorker: StartWorker) {}

  warmUp({ program, script, python }: Omit<WarmUp, 'kind'>): void {
    const watcher: Spare['watcher'] = { onDeath: () => void this.spares.delete(program) };
    const worker = this.startWorker(script, program, (cause) => watcher.onDeath(cause));
    worker.port.postMessage({ kind: 'warm', python } satisfies Start);
    this.spares.set(program, { ...worker, watcher });
  }

  async take(
    program: ProgramName,
    host: Pick<Host, 'part'>,
    onDeath: (cause: string) => void,
  ): Promise<ProcessWorker> {
    const spare = this.spares.get(program);
    this.spares.delete(program);
    if (spare) spare.watcher.onDeath = onDeath;
    if (spare && program !== 'node') return spare;

    // Asking for the script also tells the host to have a Node ready for the next command.
    const isRepeated = this.scripts.has(program);
    const script = this.scripts.get(program) ?? host.part(program);
    this.scripts.set(program, script);
    const worker = spare ?? this.startWorker(await script, program, onDeath);
    // A test runner starts a Node for each file.
    const refill = (blob: Blob): void => {
      if (isRepeated && program === 'node' && !this.spares.has(program))
        this.warmUp({ program, script: blob });
    };
    script.then(refill, () => {});
    return worker;
  }
}
