import { toFailure } from '@/base/errors';
import { makeSnapshot, python, warmUp } from '@/sandbox/python/python';
import { runShell } from '@/sandbox/shell/shell';
import { connectToHost, createPrinter } from './connection';
import type { Process } from './program';
import type { Job, WarmUp } from './protocol';

async function run(job: Job, port: MessagePort): Promise<void> {
  const host = connectToHost(port);
  const { print, flush } = createPrinter(host);
  const decoder = new TextDecoder();
  const stdout: Process['stdout'] = (data) =>
    print(typeof data === 'string' ? data : decoder.decode(data, { stream: true }));
  let code = 1;
  try {
    if (job.kind === 'snapshot') return await host.exit(0, await makeSnapshot(job.runtime));
    const { kind, source, ...surroundings } = job;
    const env = { ...job.env, HOME: job.scratch, TMPDIR: job.scratch, LANG: 'C.UTF-8' };
    const process: Process = {
      ...surroundings,
      host,
      env,
      args: [],
      stdin: new Uint8Array(),
      stdout,
      stderr: stdout,
    };
    code = await (kind === 'shell'
      ? runShell(source, process)
      : python({ ...process, args: ['-c', source] }));
  } catch (error) {
    print(`${toFailure(error).message}\n`);
  }
  flush();
  await host.exit(code);
}

/** Runs the one job that arrives on `port`. */
export function serve(port: MessagePort): void {
  port.onmessage = ({ data }: MessageEvent<Job | WarmUp>) =>
    data.kind === 'warm' ? warmUp(data.runtime) : void run(data, port);
}
