import type { Bytes } from '@/base/entries';
import { decodeText } from '@/base/text';
import { NOWHERE } from '@/sandbox/kernel/calls';
import { environmentOf } from '@/sandbox/node/builtins/child-process';
import { pathCalls } from '@/sandbox/node/builtins/fs/calls';
import { PROCESSORS } from '@/sandbox/node/builtins/os';
import { process, writeTo } from '@/sandbox/node/builtins/process';
import type { CommandLine } from '@/sandbox/node/command-line';
import { unavailable } from '@/sandbox/node/errors';
import { holding } from '@/sandbox/node/loop';
import { cwd, EXEC_PATH, kernel, now, whole } from '@/sandbox/node/system';
import { concat } from '@/sandbox/kernel/bytes';
import { Report, type Outcome } from './report';
import type { Tested } from './test';

const USUAL = '**/{test,test/**/*,test-*,*[._-]test}.{js,mjs,cjs,ts,mts,cts}';

function testFiles(operands: string[]): string[] {
  const matching = (glob: string): string[] =>
    pathCalls.glob(glob, { exclude: (path) => /(^|\/)node_modules$/.test(path) }) as string[];
  const files = (operands.length > 0 ? operands : ['.']).flatMap((typed) => {
    const kind = now().find(whole(typed))?.kind;
    const found =
      kind === 'file'
        ? [typed]
        : matching(
            kind
              ? `${typed.replace(/\/$/, '')}/${/(^|\/)test\/?$/.test(typed) ? '**/*.{js,mjs,cjs,ts,mts,cts}' : USUAL}`
              : typed,
          );
    if (!kind && found.length === 0) throw new Error(`Could not find '${typed}'`);
    return found;
  });
  return [...new Set(files)].sort();
}

async function drain<T>(pipe: number): Promise<T[]> {
  await kernel.release(pipe, 'write');
  const all: T[] = [];
  for (let chunks; (chunks = await kernel.receive(pipe)).length > 0;) all.push(...(chunks as T[]));
  return all;
}

async function runFile(file: string, flags: string[]): Promise<{ printed: string; outcomes: Outcome[] }> {
  const [output, results] = [now().pipe(), now().pipe()];
  const startedAt = performance.now();
  const detail: Tested = { kind: 'test', outcomes: results };
  const env = { ...environmentOf(), NODE_TEST_CONTEXT: 'child-v8' };
  const pid = await kernel.spawn({
    argv: [EXEC_PATH, ...flags, whole(file)],
    directory: cwd(),
    env,
    stdio: [NOWHERE, output, output, results],
    detail,
  });
  const [{ code }, chunks, outcomes] = await Promise.all([
    kernel.wait(pid),
    drain<Bytes>(output),
    drain<Outcome>(results),
  ]);
  const printed = decodeText(concat(chunks));
  const ofFile: Outcome = {
    name: file,
    place: `${file}:1:1`,
    isSuite: false,
    milliseconds: performance.now() - startedAt,
    notes: [],
    children: [],
  };
  if (code !== 0)
    outcomes.push({
      ...ofFile,
      failure: { kind: 'own', text: `test failed with exit code ${code}\n${printed.slice(-2000)}` },
    });
  return { printed, outcomes: outcomes.length > 0 ? outcomes : [ofFile] };
}

/** `node --test`: each file in a process of its own. */
export async function runTestFiles({ options, operands, execArgv }: CommandLine): Promise<void> {
  const [format, ...more] = options.get('--test-reporter') ?? [];
  if (more.length > 0 || options.get('--test-reporter-destination')?.some((place) => place !== 'stdout'))
    throw unavailable('A second reporter, or one that writes to a file,');
  const report = new Report(format, (text) => writeTo(1, text));
  const flags = execArgv.filter((flag) => flag !== '--test');
  const width = Number(options.get('--test-concurrency')?.at(-1) ?? PROCESSORS);
  const waiting = testFiles(operands);
  const running: ReturnType<typeof runFile>[] = [];
  while (waiting.length + running.length > 0) {
    running.push(...waiting.splice(0, width - running.length).map((file) => holding(runFile(file, flags))));
    const { printed, outcomes } = await (running.shift() as ReturnType<typeof runFile>);
    report.echo(printed);
    for (const outcome of outcomes) report.add(outcome);
  }
  if (!report.end()) process.exitCode = 1;
}
