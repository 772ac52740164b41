import type { Counts } from '@/features/checks/contract';
import type { Finding } from './findings';
import { jest, mocha, nodeTest, vitest } from './javascript';
import { eslint, prettier, tsc } from './linters';
import { pytest, unittest } from './python';

const PARSERS = [nodeTest, mocha, vitest, jest, pytest, unittest, tsc, eslint, prettier];
/** No summary or frame is longer, and a minified file in a diff must not slow the patterns down. */
const MAX_LINE_LENGTH = 500;

/** What the test runners, compilers and linters in an output have found, all added up. */
export function readOutput(output: string): (Counts & { findings: Finding[] }) | undefined {
  const lines = output.split('\n').map((line) => line.slice(0, MAX_LINE_LENGTH).trimEnd());
  const parts = PARSERS.flatMap((parse) => parse(lines) ?? []);
  if (parts.length === 0) return undefined;
  const sum = (count: keyof Counts): number => parts.reduce((total, part) => total + (part[count] ?? 0), 0);
  return {
    passed: sum('passed'),
    failed: sum('failed'),
    skipped: sum('skipped'),
    errors: sum('errors'),
    findings: parts.flatMap(({ findings }) => findings),
  };
}
