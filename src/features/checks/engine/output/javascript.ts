import { countOf, firstText, framesOf, matchesOf, sectionsOf, type Finding, type Parser } from './findings';

function specFailures(lines: string[]): Finding[] {
  return sectionsOf(lines, /^test at (.+):(\d+):\d+$/).flatMap(({ match: [, file = '', line], body }) => {
    const name = /^✖ (.*) \([\d.]+ms\)$/.exec(body[0] ?? '')?.[1];
    const message = firstText(body.slice(1));
    if (name === undefined || /^'\d+ subtests? failed'$/.test(message)) return [];
    return { name, message, places: framesOf(body, { file, line: Number(line) }) };
  });
}

function tapFailures(lines: string[]): Finding[] {
  const sections = sectionsOf(lines, /^\s*not ok \d+ (?:- )?(.*)$/, /^\s*(\.\.\.$|ok \d|# )/);
  return sections.flatMap(({ match: [, name = ''], body }) => {
    const at = (field: string): number => body.findIndex((line) => line.trimStart().startsWith(`${field}: `));
    const valueOf = (field: string): string =>
      (body[at(field)] ?? '').replace(/^.*?: /, '').replace(/^(['"])(.*)\1$/, '$2');
    if (/ # (TODO|SKIP)/.test(name) || valueOf('failureType') === 'subtestsFailed') return [];
    const message = valueOf('error') === '|-' ? firstText(body.slice(at('error') + 1)) : valueOf('error');
    const [own] = framesOf([valueOf('location')]);
    return { name: name.replaceAll('\\#', '#'), message, places: framesOf(body, own) };
  });
}

export const nodeTest: Parser = (lines) => {
  const totals = matchesOf(lines, /^[ℹ#] (pass|fail|cancelled|skipped|todo) +(\d+)$/);
  if (totals.length === 0) return undefined;
  const summaries = totals.map(([, word, count]) => `${count} ${word}`);
  return {
    passed: countOf(summaries, 'pass'),
    failed: countOf(summaries, 'fail|cancelled'),
    skipped: countOf(summaries, 'skipped|todo'),
    findings: [...specFailures(lines), ...tapFailures(lines)],
  };
};

export const mocha: Parser = (lines) => {
  const runs = sectionsOf(lines, /^ {2}\d+ passing \(\d+\w+\)$/, /^> /);
  if (runs.length === 0) return undefined;
  const summaries = runs.flatMap(({ match, body }) => [
    match[0],
    ...body.slice(0, 2).filter((line) => /^ {2}\d+ (pending|failing)$/.test(line)),
  ]);
  const findings = runs.flatMap((run) =>
    sectionsOf(run.body, /^ {2}\d+\) (.*)$/)
      .slice(0, countOf(run.body.slice(0, 2), 'failing'))
      .map(({ match: [, first = ''], body }) => {
        // A title takes one line for each suite around the test, and ends in a colon.
        const all = [first, ...body];
        const length = all.findIndex((line) => line.endsWith(':')) + 1 || 1;
        const name = all.slice(0, length).map((line) => line.trim());
        return {
          name: name.join(' › ').replace(/:$/, ''),
          message: firstText(all.slice(length)),
          places: framesOf(body),
        };
      }),
  );
  return {
    passed: countOf(summaries, 'passing'),
    failed: countOf(summaries, 'failing'),
    skipped: countOf(summaries, 'pending'),
    findings,
  };
};

export const vitest: Parser = (lines) => {
  const summaries = matchesOf(lines, /^ +Tests {2}(no tests|\d+ .*\(\d+\))$/).map(([line]) => line);
  if (summaries.length === 0) return undefined;
  const sections = sectionsOf(lines, /^ FAIL {2}(?:\|.*?\| )?(.+?)(?: > (.*)| \[ .* \])?$/, /^⎯/);
  const findings = sections.map(({ match: [, file = '', name] }, index) => {
    // Tests with the same error are listed one after another, above that error.
    let last = index;
    while (sections[last]?.body.length === 0) last++;
    const body = sections[last]?.body ?? [];
    return {
      name: name?.replaceAll(' > ', ' › ') ?? file,
      message: firstText(body),
      places: framesOf(body, { file }),
    };
  });
  const broken = matchesOf(lines, /^⎯+ Failed Suites (\d+) ⎯+$|^ +Errors {2}(\d+) errors?$/);
  return {
    passed: countOf(summaries, 'passed|expected fail'),
    failed: countOf(summaries, 'failed'),
    skipped: countOf(summaries, 'skipped|todo'),
    errors: broken.reduce((sum, [, suites, errors]) => sum + Number(suites ?? errors), 0),
    findings,
  };
};

const JEST_BROKEN = 'Test suite failed to run';

export const jest: Parser = (lines) => {
  const summaries = matchesOf(lines, /^Tests: +(\d+ .*)?\d+ total$/).map(([line]) => line);
  if (summaries.length === 0) return undefined;
  const files = sectionsOf(
    lines,
    /^ ?FAIL +(?:\S+ +(?=\S+\.\w+))?(.+?\.\w+)(?: \(.*\))?$/,
    /^ ?PASS |^Test Suites: /,
  );
  // A long run prints its failures a second time at the end.
  const once = new Map(files.map(({ match: [, file = ''], body }) => [file, body]));
  let errors = 0;
  const findings = [...once].flatMap(([file, printed]) =>
    sectionsOf(printed, /^ {2}● (.*)$/)
      .filter(({ match: [, name] }) => name !== 'Console')
      .map(({ match: [, name = ''], body }) => {
        if (name === JEST_BROKEN) errors++;
        return {
          name: name === JEST_BROKEN ? file.replace(/^\.\//, '') : name,
          message: firstText(body),
          places: framesOf(body, { file }),
        };
      }),
  );
  return {
    passed: countOf(summaries, 'passed'),
    failed: countOf(summaries, 'failed'),
    skipped: countOf(summaries, 'skipped|todo'),
    errors,
    findings,
  };
};
