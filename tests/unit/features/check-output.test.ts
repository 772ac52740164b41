import fs from 'node:fs';
import { expect, test } from 'vitest';
import { readOutput } from '@/features/checks/engine/output/read-output';

/** What each program printed for a few small files with planted faults, in a folder at /project. */
const printed = (name: string) => fs.readFileSync(`tests/fixtures/check-output/${name}.txt`, 'utf8');

function summary(output: string) {
  const { passed, failed, skipped, errors, findings } = readOutput(output);
  return [
    [passed, failed, skipped, errors],
    ...findings.map(({ name, message, places }) => {
      const place = places.find(({ file }) => !/^(\/usr|node)/.test(file));
      return [name, `${place?.file}:${place?.line ?? ''}`, message].join(' | ');
    }),
  ];
}

const PYTEST = [
  [1, 3, 1, 1],
  "test_f | /project/py/test_b.py:5 | fixture 'nofix' not found",
  'Pears.test_err | py/test_a.py:9 | json.decoder.JSONDecodeError: Expecting value: line 1 column 1 (char 0)',
  'Pears.test_ripe | py/test_a.py:7 | AssertionError: 1 != 2',
  "test_p[x - y] | py/test_b.py:4 | AssertionError: assert 'x - y' == 2",
];
const MOCHA = [[1, 1, 1, 0], 'pears › are ripe | m.cjs:4 | AssertionError [ERR_ASSERTION]: 1 == 2'];
const TSC = [
  [0, 0, 0, 2],
  "TS2322 | src/a.ts:1 | Type 'number' is not assignable to type 'string'.",
  "TS2322 | src/a.ts:1 | Type 'string' is not assignable to type 'number'.",
];

const EXPECTED = {
  'node-spec': [
    [1, 1, 1, 0],
    'are ripe | /project/test/n.test.mjs:6 | AssertionError [ERR_ASSERTION]: 1 == 2',
  ],
  'node-tap': [[1, 1, 1, 0], 'are ripe | /project/test/n.test.mjs:6 | 1 == 2'],
  mocha: MOCHA,
  'mocha-dot': MOCHA,
  vitest: [
    [1, 1, 1, 1],
    "b.test.js | b.test.js:1 | Error: Cannot find module './nope'",
    'pears › are ripe | v.test.js:3 | AssertionError: expected 1 to be 2 // Object.is equality',
  ],
  jest: [
    [1, 1, 1, 1],
    'pears › are ripe | v.test.js:3 | expect(received).toBe(expected) // Object.is equality',
    "b.test.js | b.test.js:1 | Cannot find module './nope' from 'b.test.js'",
  ],
  pytest: PYTEST,
  'pytest-short': PYTEST,
  'pytest-no-traceback': [
    [1, 3, 1, 1],
    'Pears.test_err | py/test_a.py: | json.decoder.JSONDecodeError: Expectin...',
    'Pears.test_ripe | py/test_a.py: | AssertionError: 1 != 2',
    "test_p[x - y] | py/test_b.py: | AssertionError: assert 'x - y' == 2",
    'test_f | py/test_b.py: | ',
  ],
  unittest: [
    [1, 2, 1, 0],
    'test_a.Pears.test_err | /project/py/test_a.py:9 | json.decoder.JSONDecodeError: Expecting value: line 1 column 1 (char 0)',
    'test_a.Pears.test_ripe | /project/py/test_a.py:7 | AssertionError: 1 != 2',
  ],
  tsc: TSC,
  'tsc-pretty': TSC,
  eslint: [
    [0, 0, 0, 2],
    'ESLint | /project/src/bad.js:1 | Parsing error: Unexpected token =',
    "no-undef | /project/src/e.js:1 | 'y' is not defined",
  ],
  prettier: [
    [0, 0, 0, 3],
    'Prettier | src/a.ts: | ',
    'Prettier | src/bad.js:1 | SyntaxError: Unexpected token',
    'Prettier | src/e.js: | ',
  ],
};

test.each(Object.entries(EXPECTED))('the output of %s gives its counts and failures', (name, expected) => {
  expect(summary(printed(name))).toEqual(expected);
  expect(summary(printed(name).replaceAll('\n', '\r\n'))).toEqual(expected);
});

test('runs that follow each other add up', () => {
  const names = ['tsc', 'mocha', 'vitest', 'jest', 'eslint', 'node-spec', 'pytest', 'unittest', 'mocha'];
  const { findings, ...counts } = readOutput(names.map(printed).join(''));
  expect([counts, findings.length]).toEqual([{ passed: 7, failed: 10, skipped: 7, errors: 7 }, 17]);
});

test('other output has no outcome', () => {
  expect(readOutput('built 3 files in 0.2s\n12 modules in 1.5s\nAll 297 tests passed!\n')).toBeUndefined();
});
