import { unavailable } from '@/sandbox/node/errors';

/** How a test or a suite went, in a form that can pass between processes. */
export interface Outcome {
  name: string;
  isSuite: boolean;
  milliseconds: number;
  place: string;
  skip?: string | boolean;
  todo?: string | boolean;
  /** `inner` means that only its subtests failed. */
  failure?: { kind: 'own' | 'inner' | 'cancelled'; text: string };
  notes: string[];
  children: Outcome[];
}

const indented = (text: string, by: string): string => text.replace(/^(?=.)/gm, by);
const directive = ({ skip, todo }: Outcome, labelled: boolean): string => {
  const [word, reason] = skip ? ['SKIP', skip] : todo ? ['TODO', todo] : [];
  return word ? ` # ${typeof reason !== 'string' ? word : labelled ? `${word} ${reason}` : reason}` : '';
};
const flattened = (outcome: Outcome): Outcome[] => [...outcome.children.flatMap(flattened), outcome];
const specLine = (outcome: Outcome): string =>
  `${outcome.failure ? '✖' : outcome.skip ? '﹣' : '✔'} ${outcome.name} (${outcome.milliseconds.toFixed(3)}ms)${directive(outcome, false)}\n`;

function spec(outcome: Outcome): string {
  const inner =
    outcome.children.length > 0
      ? `▶ ${outcome.name}\n${indented(outcome.children.map(spec).join(''), '  ')}`
      : '';
  return inner + specLine(outcome) + outcome.notes.map((note) => `ℹ ${note}\n`).join('');
}

function tap(outcome: Outcome, index: number): string {
  const { children, failure, milliseconds, place, isSuite, notes } = outcome;
  const name = outcome.name.replace(/[\\#]/g, '\\$&').replaceAll('\n', '\\\\n');
  const inner =
    children.length > 0 ? indented(`${children.map(tap).join('')}1..${children.length}\n`, '    ') : '';
  const details = [
    `duration_ms: ${milliseconds.toFixed(3)}`,
    `type: '${isSuite ? 'suite' : 'test'}'`,
    ...(failure ? [`location: '${place}'`, 'error: |-', indented(failure.text, '  ')] : []),
  ];
  const verdict = `${failure ? 'not ok' : 'ok'} ${index + 1} - ${name}${directive(outcome, true)}`;
  return `# Subtest: ${name}\n${inner}${verdict}\n${indented(['---', ...details, '...'].join('\n'), '  ')}\n${notes.map((note) => `# ${note}\n`).join('')}`;
}

const dots = (outcome: Outcome): string =>
  flattened(outcome)
    .map(({ failure }) => (failure ? 'X' : '.'))
    .join('');

const FORMATS: Record<string, (outcome: Outcome, index: number) => string> = { spec, tap, dot: dots };

export class Report {
  private readonly outcomes: Outcome[] = [];
  private readonly startedAt = performance.now();

  constructor(
    private readonly format = 'spec',
    private readonly print: (text: string) => void,
  ) {
    if (!Object.hasOwn(FORMATS, format))
      throw unavailable(`The reporter ${format}`, 'there are spec, tap and dot');
    if (format === 'tap') print('TAP version 13\n');
  }

  add(outcome: Outcome): void {
    this.print(FORMATS[this.format]?.(outcome, this.outcomes.push(outcome) - 1) ?? '');
  }

  /** What a test's own process printed. */
  echo(text: string): void {
    if (this.format !== 'dot') this.print(this.format === 'tap' ? text.replace(/^(?=.)/gm, '# ') : text);
  }

  /** Returns whether all is well. */
  end(): boolean {
    const all = this.outcomes.flatMap(flattened);
    const tests = all.filter(({ isSuite }) => !isSuite);
    const kindOf = ({ skip, todo, failure }: Outcome): string =>
      skip
        ? 'skipped'
        : todo
          ? 'todo'
          : !failure
            ? 'pass'
            : failure.kind === 'cancelled'
              ? 'cancelled'
              : 'fail';
    const counts = [
      `tests ${tests.length}`,
      `suites ${all.length - tests.length}`,
      ...['pass', 'fail', 'cancelled', 'skipped', 'todo'].map(
        (kind) => `${kind} ${tests.filter((test) => kindOf(test) === kind).length}`,
      ),
      `duration_ms ${(performance.now() - this.startedAt).toFixed(3)}`,
    ];
    if (this.format === 'tap') this.print(`1..${this.outcomes.length}\n`);
    this.print(
      this.format === 'dot'
        ? '\n'
        : counts.map((count) => `${this.format === 'tap' ? '#' : 'ℹ'} ${count}\n`).join(''),
    );
    const failed = all.filter(({ failure, skip, todo }) => failure && !skip && !todo);
    const causes = failed.filter(({ failure }) => failure?.kind !== 'inner');
    if (this.format !== 'tap' && causes.length > 0)
      this.print(
        `\n✖ failing tests:\n${causes.map((one) => `\ntest at ${one.place}\n${specLine(one)}${indented(one.failure?.text ?? '', '  ')}\n`).join('')}`,
      );
    return failed.length === 0;
  }
}
