import { Fatal, type Shell } from './state';

const TOKEN =
  /\s*(\d[\w#@]*|[A-Za-z_]\w*(?:\[(?:[^[\]]|\[[^\]]*\])*\])?|\+\+|--|\*\*|<<=?|>>=?|&&|\|\||[-+*/%&|^<>=!]=|\S)/g;
const LEVELS = ['||', '&&', '|', '^', '&', '== !=', '< > <= >=', '<< >>', '+ -', '* / %', '**'].map((level) =>
  level.split(' '),
);
const DIGITS = '0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ@_';
const MAX_DEPTH = 100;

function numberOf(token: string): bigint {
  const [, named, digits = ''] = /^(\d+#|0[xX]|0(?=.))?(.*)/.exec(token) ?? [];
  const base = !named ? 10 : named === '0' ? 8 : /x/i.test(named) ? 16 : parseInt(named);
  let value = 0n;
  for (const digit of base > 36 ? digits : digits.toLowerCase()) {
    if (digit === '#' || DIGITS.indexOf(digit) >= base) throw new Error(`${token}: value too great for base`);
    value = value * BigInt(base) + BigInt(DIGITS.indexOf(digit));
  }
  return BigInt.asIntN(64, value);
}

function apply(operator: string, a: bigint, b: bigint): bigint {
  if ((operator === '/' || operator === '%') && b === 0n) throw new Error('division by 0');
  if (operator === '**' && b < 0n) throw new Error('exponent less than 0');
  const results: Record<string, () => bigint | boolean> = {
    '+': () => a + b,
    '-': () => a - b,
    '*': () => a * b,
    '/': () => a / b,
    '%': () => a % b,
    '**': () => a ** b,
    '<<': () => a << (b & 63n),
    '>>': () => a >> (b & 63n),
    '&': () => a & b,
    '|': () => a | b,
    '^': () => a ^ b,
    '==': () => a === b,
    '!=': () => a !== b,
    '<': () => a < b,
    '>': () => a > b,
    '<=': () => a <= b,
    '>=': () => a >= b,
    '&&': () => Boolean(a && b),
    '||': () => Boolean(a || b),
  };
  return BigInt.asIntN(64, BigInt(results[operator]?.() ?? b));
}

/** The key that a subscript stands for: text in an associative array, and arithmetic in any other. */
export function keyOf(shell: Shell, name: string, subscript: string): string {
  if (shell.variables.find(name)?.flags.includes('A')) return subscript;
  const index = Number(calculate(shell, subscript));
  const key = index < 0 ? shell.variables.endOf(name) + index : index;
  if (key < 0) throw new Error(`${name}: bad array subscript`);
  return String(key);
}

/** Parts `name[subscript]`. */
export function placeOf(shell: Shell, reference: string): [name: string, key: string | undefined] {
  const [, name = reference, subscript] = /^(\w+)\[(.*)\]$/s.exec(reference) ?? [];
  return [
    name,
    subscript === undefined ? undefined : keyOf(shell, name, subscript.replace(/^(['"])(.*)\1$/s, '$2')),
  ];
}

/** Bash's 64-bit arithmetic, on text whose expansions are done. A branch that is not `live` is only parsed. */
export function calculate(shell: Shell, text: string, depth = 0): bigint {
  if (/^(0|-?[1-9]\d{0,17})$/.test(text)) return BigInt(text);
  const tokens = [...text.matchAll(TOKEN)].map((match) => match[1] ?? '');
  let at = 0;
  const fail = (): never => {
    throw new Error(
      `${text.trim()}: syntax error in expression (error token is "${tokens.slice(at).join(' ')}")`,
    );
  };
  const take = (token: string): boolean => tokens[at] === token && ++at > 0;
  const isName = (token = ''): boolean => /^[A-Za-z_]/.test(token);
  if (depth > MAX_DEPTH) throw new Error(`${text}: expression recursion level exceeded`);

  function read([name, key]: ReturnType<typeof placeOf>): bigint {
    const value =
      name === 'RANDOM' ? String(Math.floor(Math.random() * 32_768)) : shell.variables.get(name, key);
    if (value === undefined && key === undefined && shell.options.has('nounset'))
      throw new Fatal(`${name}: unbound variable`);
    return calculate(shell, value ?? '', depth + 1);
  }

  /** Returns the old value and the new. */
  function update(reference: string, operator: string, operand: bigint): [bigint, bigint] {
    const place = placeOf(shell, reference);
    const before = operator ? read(place) : 0n;
    const after = apply(operator, before, operand);
    shell.variables.set(place[0], String(after), place[1]);
    return [before, after];
  }

  function unary(live: boolean): bigint {
    const token = tokens[at++] ?? '';
    if (token === '++' || token === '--') {
      if (!isName(tokens[at])) return unary(live);
      const name = tokens[at++] ?? '';
      return live ? update(name, token.charAt(0), 1n)[1] : 0n;
    }
    if (token === '+' || token === '-') return apply(token, 0n, unary(live));
    if (token === '!') return BigInt(!unary(live));
    if (token === '~') return ~unary(live);
    if (token === '(') {
      const value = sequence(live);
      return take(')') ? value : fail();
    }
    if (/^\d/.test(token)) return numberOf(token);
    if (!isName(token)) return (at--, fail());
    const step = take('++') ? '+' : take('--') ? '-' : '';
    return !live ? 0n : step ? update(token, step, 1n)[0] : read(placeOf(shell, token));
  }

  function binary(level: number, live: boolean): bigint {
    const operators = LEVELS[level];
    if (!operators) return unary(live);
    let value = binary(level + 1, live);
    for (let operator; ;) {
      // After a value, `--` is a minus and a sign, as in `1--2`.
      if (/^(\+\+|--)$/.test(tokens[at] ?? '')) tokens.splice(at, 1, ...(tokens[at] ?? '').split(''));
      if (!operators.includes((operator = tokens[at] ?? ''))) return value;
      at++;
      const isDecided = operator === '&&' ? !value : operator === '||' && value !== 0n;
      const right = binary(operator === '**' ? level : level + 1, live && !isDecided);
      value = live ? apply(operator, value, right) : 0n;
    }
  }

  function assignment(live: boolean): bigint {
    const [name = '', operator = ''] = tokens.slice(at, at + 2);
    if (isName(name) && /^([-+*/%&|^]|<<|>>)?=$/.test(operator)) {
      at += 2;
      const value = assignment(live);
      return live ? update(name, operator.slice(0, -1), value)[1] : 0n;
    }
    const test = binary(0, live);
    if (!take('?')) return test;
    const yes = sequence(live && test !== 0n);
    const no = take(':') ? assignment(live && test === 0n) : fail();
    return test ? yes : no;
  }

  function sequence(live: boolean): bigint {
    const value = assignment(live);
    return take(',') ? sequence(live) : value;
  }

  const value = tokens.length > 0 ? sequence(true) : 0n;
  return at < tokens.length ? fail() : value;
}
