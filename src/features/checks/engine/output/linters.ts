import { matchesOf, sectionsOf, type Finding, type Findings, type Parser } from './findings';

const asErrors = (findings: Finding[]): Findings | undefined =>
  findings.length > 0 ? { errors: findings.length, findings } : undefined;

export const tsc: Parser = (lines) =>
  asErrors(
    matchesOf(lines, /^(?:(\S.*?)(?:\((\d+),\d+\):|:(\d+):\d+ -) )?error (TS\d+): (.*)$/).map(
      ([, file, plain, line = plain, name = '', message = '']) => ({
        name,
        message,
        places: file ? [{ file, line: Number(line) }] : [],
      }),
    ),
  );

export const eslint: Parser = (lines) => {
  const totals = matchesOf(lines, /^✖ \d+ problems? \((\d+) errors?, \d+ warnings?\)$/);
  const errors = totals.reduce((sum, [, count]) => sum + Number(count), 0);
  if (errors === 0) return undefined;
  const findings = sectionsOf(lines, /^\/.+$/, /^$/).flatMap(({ match: [file], body }) =>
    matchesOf(body, /^ +(\d+):\d+ +error +(\S.*)$/).map(([, line, text = '']) => {
      const [message = '', name = 'ESLint'] = text.split(/ {2,}(?=\S+$)/);
      return { name, message, places: [{ file, line: Number(line) }] };
    }),
  );
  return { errors, findings };
};

export const prettier: Parser = (lines) =>
  asErrors(
    sectionsOf(
      lines,
      /^Checking formatting\.\.\.$/,
      /^\[warn\] Code style issues|^All matched files/,
    ).flatMap(({ body }) =>
      matchesOf(body, /^\[warn\] (.+\.\w+|\S+)$|^\[error\] (.+?): (\w*Error: .*) \((\d+):\d+\)$/).map(
        ([, unformatted, file = unformatted ?? '', message = '', line]) => ({
          name: 'Prettier',
          message,
          places: [{ file, line: line ? Number(line) : undefined }],
        }),
      ),
    ),
  );
