import fc from 'fast-check';
import { MODES, type Mode } from '@/core/chat/records';

/** A call that the model makes. Its `mark` is in its arguments and in whatever it leaves behind. */
export interface Planned {
  mark: string;
  name: string;
  input: object;
  /** Read first, as a model must after the user has changed them. */
  reads?: string[];
  /** What is left to do when only some of its files were written. */
  rest?: (written: string) => Planned;
  /** What the user does if it asks. */
  verdict?: 'approve' | 'reject' | 'stop';
}

/** The calls of a step commute, so that making a failed one again leads to the same end. */
export interface Turn {
  text: string;
  steps: Planned[][];
  /** The last answer never ends, and the user stops it. */
  hangs?: boolean;
}

export type Act =
  | { kind: 'turn'; mode: Mode; turn: Turn }
  | { kind: 'workflow'; graph: object; turn: Turn }
  | { kind: 'apply' | 'discard' | 'apply hunk' | 'discard hunk' | 'bring back' }
  | { kind: 'undo' | 'redo' | 'edit on disk' };

export interface Scenario {
  files: Record<string, string>;
  acts: Act[];
}

/** Has a line for each patch, far enough from the next to be a hunk of its own. */
export const LONG_FILE = 'long.txt';

/** The files of this name start with mode 755. */
export const EXECUTABLE = 'run.bin';

const CALLS = [
  ...(['append', 'create', 'patch', 'rename', 'delete', 'shell', 'task', 'ping'] as const),
  ...(['move directory', 'to directory', 'to file'] as const),
] as const;

function shell(mark: string, paths: string[]): Planned {
  const command = paths.map((path) => `echo ${mark} >> ${path}`).join('; ');
  const rest = (written: string) =>
    shell(
      mark,
      paths.filter((path) => !written.includes(path)),
    );
  return { mark, name: 'run_command', input: { command }, rest };
}

/** Hands out marks, and adds to `files` what each call needs to find. */
export function createPlanner() {
  const files: Scenario['files'] = { [LONG_FILE]: 'top\n', 'a.log': 'start\n' };
  let marks = 0;
  const nextMark = () => `mark${++marks}x`;

  function plan(kind: (typeof CALLS)[number], verdict?: Planned['verdict']): Planned {
    const mark = nextMark();
    const made = (name: string, input: object, more = {}) => ({ mark, name, input, verdict, ...more });
    const [old, fresh] = [`${mark}.txt`, `${mark}/sub/new.txt`];
    if (kind === 'rename' || kind === 'delete') files[old] = `Content ${marks}\n`;
    if (kind === 'patch')
      files[LONG_FILE] +=
        `${[1, 2, 3, 4, 5, 6, 7, 8].map((n) => `${marks}.${n}\n`).join('')}slot ${marks}!\n`;
    // Each of these commands can run again on whatever a part of it has left.
    const run = (...lines: string[]) => made('run_command', { command: lines.join('; ') });
    switch (kind) {
      case 'move directory':
        Object.assign(files, {
          [`${mark}/old/${EXECUTABLE}`]: `Content ${marks}\n`,
          [`${mark}/old/empty/`]: '',
        });
        return run(
          `cd ${mark}`,
          'mkdir -p new/empty',
          `[ -f old/${EXECUTABLE} ] && mv old/${EXECUTABLE} new/`,
          'rm -rf old',
        );
      case 'to directory':
        files[mark] = `Content ${marks}\n`;
        return run(
          `[ -f ${mark} ] && rm ${mark}`,
          `mkdir -p ${mark}/empty`,
          `echo ${mark} > ${mark}/main.toml`,
        );
      case 'to file':
        Object.assign(files, { [`${mark}/main.toml`]: `Content ${marks}\n`, [`${mark}/empty/`]: '' });
        return run(`rm -rf ${mark}`, `echo ${mark} > ${mark}`);
      case 'append':
        return made(
          'write_file',
          { path: 'a.log', content: `${mark}\n`, append: true },
          { reads: ['a.log'] },
        );
      case 'create':
        return made('write_file', { path: fresh, content: `${mark}\n`, append: true });
      case 'patch': {
        const input = { path: LONG_FILE, old_text: `slot ${marks}!`, new_text: `slot ${marks}!\n${mark}` };
        return made('patch_file', input, { reads: [LONG_FILE] });
      }
      case 'rename':
        return made(
          'rename_file',
          { path: old, new_path: fresh },
          { rest: () => made('delete_file', { path: old }) },
        );
      case 'delete':
        return made('delete_file', { path: old });
      case 'shell':
        return { ...shell(mark, ['b.log', 'c.log']), verdict };
      case 'task':
        return made('use_tool', { name: 'create_task', input: { title: mark } });
      case 'ping':
        return made('use_tool', { name: 'ping', input: { mark } });
    }
  }

  const turn = (steps: Planned[][], hangs = false): Turn => ({ text: `Turn ${nextMark()}`, steps, hangs });

  /** A fork and a join, with a node of each kind that has an effect or waits for the user. */
  function workflow(steps: Planned[][], retries: number): Act {
    const agent = turn(steps);
    const nodes = [
      { id: 'script', type: 'script', code: `echo ${nextMark()} >> flow.log` },
      { id: 'agent', type: 'agent', prompt: agent.text },
      {
        id: 'tasks',
        type: 'operation',
        name: 'create_task',
        each: JSON.stringify([nextMark(), nextMark()]),
        input: { title: '{{item}}' },
      },
      { id: 'ping', type: 'operation', name: 'ping', input: { mark: nextMark() } },
      { id: 'choose', type: 'decision', question: 'Go on?', options: ['yes'], join: 'all' },
      { id: 'deliver', type: 'deliver' },
    ].map((node) => ({ ...node, retries }));
    const edges = ['script agent', 'tasks ping', 'agent choose', 'ping choose', 'choose deliver'].map(
      (edge) => {
        const [from, to] = edge.split(' ');
        return { from, to };
      },
    );
    return { kind: 'workflow', graph: { nodes, edges }, turn: agent };
  }

  return { files, plan, turn, workflow };
}

const step = fc.array(
  fc.tuple(fc.constantFrom(...CALLS), fc.constantFrom('approve', 'approve', 'approve', 'reject')),
  { minLength: 1, maxLength: 3 },
);
const episodes = fc.array(
  fc.record({
    mode: fc.constantFrom(...MODES, 'review', 'ask', 'workflow'),
    steps: fc.array(step, { minLength: 1, maxLength: 2 }),
    ending: fc.constantFrom('answer', 'answer', 'stop at a card', 'stop in a stream'),
    retries: fc.nat(1),
    hunk: fc.constantFrom('apply hunk', 'discard hunk'),
    after: fc.subarray(['bring back', 'edit on disk', 'apply', 'undo', 'redo'] as const, { minLength: 1 }),
  }),
  { minLength: 3, maxLength: 3 },
);

export function generateScenario(seed: number): Scenario {
  const { files, plan, turn, workflow } = createPlanner();
  const [drawn = []] = fc.sample(episodes, { seed, numRuns: 1, unbiased: true });
  const acts = drawn.flatMap(({ mode, steps: kinds, ending, retries, hunk, after }): Act[] => {
    const steps = kinds.map((calls) => calls.map(([kind, verdict]) => plan(kind, verdict)));
    if (mode === 'workflow') return [workflow(steps, retries)];
    if (mode === 'review') steps[0]?.push(plan('patch'), plan('patch'));
    if (ending === 'stop at a card') steps.push([plan(mode === 'ask' ? 'append' : 'ping', 'stop')]);
    return [
      { kind: 'turn', mode, turn: turn(steps, ending === 'stop in a stream') },
      ...[...(mode === 'review' ? [hunk] : []), ...after].map((kind) => ({ kind })),
    ];
  });
  return { files, acts };
}
