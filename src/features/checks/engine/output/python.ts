import { countOf, matchesOf, sectionsOf, type Finding, type Parser, type Place } from './findings';

const PYTEST_SUMMARY =
  /^(?:=+ )?(?:(?:\d+ [a-z ]+, )*\d+ [a-z ]+|no tests ran) in [\d.]+s(?: \(.*\))?(?: =+)?$/;

/** The innermost frame first. */
function framesOf(lines: string[]): Place[] {
  return matchesOf(lines, /^(?:E? +File "(.+)", line (\d+)|(\S.*?\.py):(\d+)(?::|$))/)
    .map(([, quoted, at, file = quoted ?? '', line = at]) => ({ file, line: Number(line) }))
    .reverse();
}

export const pytest: Parser = (lines) => {
  const summaries = matchesOf(lines, PYTEST_SUMMARY)
    .map(([line]) => line)
    .filter((line) =>
      /\b(passed|failed|skipped|errors?|deselected|xfailed|xpassed|no tests ran)\b/.test(line),
    );
  if (summaries.length === 0) return undefined;
  const listed = matchesOf(
    lines,
    /^(?:FAILED|ERROR) ([^:[]+?\.py)(?:::([^[ ]+(?:\[.*?\](?= - |$))?))?(?: - (.*))?$/,
  ).map(([, file = '', name, message = '']) => ({
    file,
    name: name?.replaceAll('::', '.') ?? file,
    message,
  }));
  const byName = Map.groupBy(listed, ({ name }) => name);
  const reports = sectionsOf(lines, /^=+ (?:FAILURES|ERRORS) =+$/, /^=+ .* =+$/).flatMap(({ body }) =>
    sectionsOf(body, /^_+ (?!_ )(?:ERROR (?:at \w+ of|collecting) )?(.+) _+$/, /^-+ Captured /),
  );
  const findings = reports.map(({ match: [, name = ''], body }): Finding => {
    const frames = framesOf(body);
    const file = byName.get(name)?.shift()?.file;
    return {
      name,
      message: matchesOf(body, /^E +(\S.*)/)[0]?.[1] ?? '',
      places: file ? [...frames.filter((frame) => `/${frame.file}`.endsWith(`/${file}`)), { file }] : frames,
    };
  });
  return {
    passed: countOf(summaries, 'passed|xpassed'),
    failed: countOf(summaries, 'failed'),
    skipped: countOf(summaries, 'skipped|xfailed'),
    errors: countOf(summaries, 'errors?'),
    findings:
      findings.length > 0 ? findings : listed.map(({ file, ...rest }) => ({ ...rest, places: [{ file }] })),
  };
};

export const unittest: Parser = (lines) => {
  const runs = sectionsOf(lines, /^Ran (\d+) tests? in [\d.]+s$/);
  if (runs.length === 0) return undefined;
  const verdicts = runs.flatMap(({ body }) => body.find((line) => /^(OK|FAILED)\b/.test(line)) ?? []);
  const summaries = verdicts.map((line) => line.replaceAll(/([a-z][a-z ]*)=(\d+)/g, '$2 $1'));
  const reports = sectionsOf(lines, /^(?:FAIL|ERROR): (\S+) \((\S+)\)(.*)$/, /^={70}$|^Ran \d+ test/);
  const failed = countOf(summaries, 'failures|errors|unexpected successes');
  const skipped = countOf(summaries, 'skipped|expected failures');
  // Each failing subtest is counted as a failure, and a failing `setUpClass` is no test that ran.
  const tests = reports.filter(({ match: [, name = ''] }) => !/^(setUp|tearDown)(Class|Module)$/.test(name));
  const notPassed =
    failed - reports.length + new Set(tests.map(({ match }) => match[2] + (match[1] ?? ''))).size;
  const ran = runs.reduce((sum, { match }) => sum + Number(match[1]), 0);
  return {
    passed: verdicts.length < runs.length ? 0 : Math.max(0, ran - notPassed - skipped),
    failed,
    skipped,
    findings: reports.map(({ match: [, name = '', whole = '', subtest = ''], body }) => ({
      name: (whole.endsWith(name) ? whole : `${whole}.${name}`) + subtest,
      message: body.find((line) => /^[\w.]*(Error|Exception)\b/.test(line)) ?? '',
      places: framesOf(body),
    })),
  };
};
