import vm from 'node:vm';
import { expect, test } from 'vitest';
import { BRIDGE, rewrite } from '@/sandbox/page/rewrite';

function run(code: string) {
  const [real, own] = [{ pathname: 'srcdoc' }, { pathname: '/shop' }];
  const went: string[] = [];
  const window = { location: real, name: 'top' };
  const bridge = {
    location: (value: unknown) => (value === real ? own : value),
    assigned: (target: unknown, value: string) => (target === real ? (went.push(value), real) : value),
    holder: (value: unknown) =>
      value === window
        ? Object.defineProperty({ ...window }, 'location', { get: () => own, set: went.push.bind(went) })
        : value,
  };
  return vm.runInNewContext(rewrite(code, 'http://localhost/', false, String), {
    window,
    location: real,
    went,
    [BRIDGE]: bridge,
  });
}

test.each([
  ['location.pathname', '/shop'],
  ['const w = window; w.location.pathname', '/shop'],
  ['const { pathname } = window.location; pathname', '/shop'],
  ['const { location: l, name } = window; l.pathname + name', '/shoptop'],
  ['(({ pathname }) => pathname)(window?.location)', '/shop'],
  ['window?.location.pathname', '/shop'],
  ['(function () { return(location) })().pathname', '/shop'],
  ["window.location = '/a'; location = '/b'; went.join()", '/a,/b'],
  ["let location = 'Rome'; location = location + '!'; ({ location }).location.length", 5],
  ['const none = null; none?.a.location.b', undefined],
  ['const o = { location: { Place: class { n = 1 } } }; new o.location.Place().n', 1],
  ["'location.pathname' /* location.x */", 'location.pathname'],
])("a page's script sees the page's address, and is otherwise unchanged: %s", (code, value) => {
  expect(run(code)).toBe(value);
});

test('imports get other names, and every line stays where it is', () => {
  const code = "import a from './a.js';\nexport * from './b.js';\nimport('./c.js', import.meta.url)";
  expect(rewrite(code, 'u', true, (name) => `m:${name}`).split('\n')).toEqual([
    'import a from "m:./a.js";',
    'export * from "m:./b.js";',
    `${BRIDGE}.importer("u")('./c.js', ${BRIDGE}.meta("u").url)`,
  ]);
});
