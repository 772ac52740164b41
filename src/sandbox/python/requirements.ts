import { satisfies, valid, validRange } from '@renovatebot/pep440';
import { info } from 'pyodide/pyodide-lock.json';

/** A line of PEP 508, other than one with a URL. */
export interface Requirement {
  name: string;
  extras: string[];
  range: string;
  marker: string;
}

export const PYTHON_VERSION = info.python;

/** As PEP 503 has it. */
export const normal = (name: string): string => name.toLowerCase().replace(/[-_.]+/g, '-');

export const fits = (version: string, range: string): boolean =>
  !range || satisfies(version, range, { prereleases: true });

const HERE: Record<string, string> = {
  os_name: 'posix',
  sys_platform: 'emscripten',
  platform_machine: info.arch,
  platform_python_implementation: 'CPython',
  platform_release: info.platform.replace('emscripten_', '').replaceAll('_', '.'),
  platform_system: 'Emscripten',
  platform_version: '#1',
  python_version: PYTHON_VERSION.replace(/\.\d+$/, ''),
  python_full_version: PYTHON_VERSION,
  implementation_name: 'cpython',
  implementation_version: PYTHON_VERSION,
};

export function parseRequirement(text: string): Requirement | undefined {
  const [, name, extras = '', versions = '', marker = ''] =
    /^([a-z\d][\w.-]*)\s*(?:\[([^\]]*)\])?\s*\(?([^;()]*)\)?\s*(?:;(.*))?$/i.exec(text.trim()) ?? [];
  const range = versions.replace(/\s+|,\s*$/g, '');
  if (!name || (range && !validRange(range))) return undefined;
  return { name: normal(name), extras: extras.match(/[\w.-]+/g)?.map(normal) ?? [], range, marker };
}

export const spell = ({ name, extras, range }: Requirement): string =>
  `${name}${extras.length > 0 ? `[${extras.join(',')}]` : ''}${range}`;

function compare(left: string, operator: string, right: string): boolean | undefined {
  if (operator.endsWith('in')) return right.includes(left) === (operator === 'in');
  if (operator !== '===' && valid(left) && validRange(operator + right)) return fits(left, operator + right);
  const [same, less] = [left === right, left < right];
  return {
    '==': same,
    '===': same,
    '!=': !same,
    '<': less,
    '<=': less || same,
    '>': !less && !same,
    '>=': !less,
  }[operator];
}

function holds(marker: string, extra: string): boolean {
  const tokens = marker.match(/"[^"]*"|'[^']*'|not\s+in\b|[<>=!~]+|[\w.]+|\S/g) ?? [];
  const fail = (): never => {
    throw new Error(`the marker ${marker.trim()} cannot be read.`);
  };
  const skip = (token: string): boolean => tokens[0] === token && Boolean(tokens.shift());
  const valueOf = (token = ''): string =>
    /^['"]./.test(token)
      ? token.slice(1, -1)
      : token === 'extra'
        ? extra
        : (HERE[token.replace('.', '_')] ?? fail());

  function test(): boolean {
    if (skip('(')) {
      const inner = any();
      return skip(')') ? inner : fail();
    }
    const [left, operator = '', right] = tokens.splice(0, 3);
    const tidy = left === 'extra' || right === 'extra' ? normal : String;
    return compare(tidy(valueOf(left)), operator, tidy(valueOf(right))) ?? fail();
  }
  function all(): boolean {
    const results = [test()];
    while (skip('and')) results.push(test());
    return results.every(Boolean);
  }
  function any(): boolean {
    const results = [all()];
    while (skip('or')) results.push(all());
    return results.some(Boolean);
  }
  const result = any();
  return tokens.length === 0 ? result : fail();
}

/** Whether it is needed in the sandbox, by a package of which these extras are wanted. */
export const applies = ({ marker }: Requirement, extras: string[] = []): boolean =>
  !marker.trim() || ['', ...extras].some((extra) => holds(marker, extra));

/** The values of a field in a package's METADATA. */
export function fieldOf(metadata: string, name: string): string[] {
  const [headers = ''] = metadata.split(/\r?\n\r?\n/);
  return [...headers.matchAll(new RegExp(`^${name}: *(.*)`, 'gim'))].map(([, value = '']) => value.trim());
}

/** What a package needs here. */
export function needsOf(metadata: string, extras: string[]): Requirement[] {
  return fieldOf(metadata, 'Requires-Dist').flatMap((line) => {
    const needed = parseRequirement(line);
    if (needed) return applies(needed, extras) ? needed : [];
    const marker = /\s;(.*)/.exec(line)?.[1] ?? '';
    if (!applies({ name: '', extras: [], range: '', marker }, extras)) return [];
    throw new Error(`it needs ${line}, which is not on an index.`);
  });
}
