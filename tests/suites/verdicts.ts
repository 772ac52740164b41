import fs from 'node:fs';
import path from 'node:path';
import { stripVTControlCharacters } from 'node:util';

export type Verdict = 'passed' | 'failed' | 'skipped';
type Row = [name: string, verdict: Verdict];

function tap(output: string): Row[] {
  return [...output.matchAll(/^( *)(not )?ok \d+ (?:- )?(.*)$/gm)].map(([, indent, not, rest]) => [
    indent + rest.replace(/ # (SKIP|TODO|time=).*/i, ''),
    / # (SKIP|TODO)/i.test(rest) ? 'skipped' : not ? 'failed' : 'passed',
  ]);
}

function jestJson(output: string): Row[] {
  const { testResults = [] } = JSON.parse(/^\{"numFailed.*/m.exec(output)?.[0] ?? '{}');
  return testResults.flatMap(({ name, assertionResults }) =>
    assertionResults.map(({ fullName, status }) => [
      `${path.basename(name)} ${fullName}`,
      status === 'passed' || status === 'failed' ? status : 'skipped',
    ]),
  );
}

function pytest(output: string): Row[] {
  return [
    ...output.matchAll(/^(PASSED|FAILED|ERROR|XFAIL|XPASS) (\S+?::[^\s[]+(?:\[.*?\](?= - |$))?)/gm),
  ].map(([, word, name]) => [
    name,
    word === 'PASSED' ? 'passed' : word.startsWith('X') ? 'skipped' : 'failed',
  ]);
}

/** For each runner: how to know it, how to make it name every test, and how to read that. */
const RUNNERS = [
  { named: /\bvitest\b/, flags: '--reporter=tap-flat', read: tap },
  { named: /\bjest\b/, flags: '--json', read: jestJson },
  { named: /\bmocha\b/, flags: '--reporter tap', read: tap },
  { named: /\bpytest\b/, flags: '-rA', read: pytest },
  { named: /\bnode\b.* --test\b/, prefix: 'NODE_OPTIONS=--test-reporter=tap ', read: tap },
];

/** The command, made to name every test, and the reader of its output. Any other program counts line by line. */
export function verbose(directory: string, command: string) {
  const [, manager, script] = /^(npm|pnpm|yarn) (?:run )?(\S+)/.exec(command) ?? [];
  const scripts = manager
    ? JSON.parse(fs.readFileSync(path.join(directory, 'package.json'), 'utf8')).scripts
    : {};
  const runner = RUNNERS.find(({ named }) => named.test(scripts?.[script] ?? command));
  const dashes = manager === 'npm' && !command.includes(' -- ') ? ' --' : '';
  const lines = (output: string) =>
    output
      .split('\n')
      .filter(Boolean)
      .map((line): Row => [line, 'passed']);
  return {
    line: `${runner?.prefix ?? ''}${command}${runner?.flags ? `${dashes} ${runner.flags}` : ''}`,
    read: (output: string, root: string) => {
      const verdicts = new Map<string, Verdict>();
      const counts = new Map<string, number>();
      for (const [name, verdict] of (runner?.read ?? lines)(
        stripVTControlCharacters(output).replaceAll(root, ''),
      )) {
        const count = counts.set(name, (counts.get(name) ?? 0) + 1).get(name);
        verdicts.set(count === 1 ? name : `${name} (${count})`, verdict);
      }
      return verdicts;
    },
  };
}
