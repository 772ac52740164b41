import { unescaped } from '@/sandbox/shell/io/format';
import { bracketOf, plainEscape } from '@/sandbox/shell/patterns/regex';
import { unsupported } from '@/sandbox/shell/program';

/**
 * Turns an awk program into the body of an async JavaScript function. That finds awk-runtime.ts as `r`, the
 * global variables as `g`, and returns the program's parts. Nothing of the source reaches it but names and JSON.
 */
interface Code {
  js: string;
  /** Set if it is certainly a JavaScript number. */
  isNumber?: boolean;
  /** Set if it can be assigned to: the statements that find the place, and how to read and write it then. */
  place?: { find: string; get: string; set: (value: string) => string };
  variable?: string;
  pattern?: string;
  list?: Code[];
}

const TOKEN =
  /"(?:\\[^]|[^"\\\n])*"|0[xX][\da-fA-F]+|(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?|\w+|&&|\|[|&]|\+\+|--|>>|!~|\*\*=?|[-+*/%^<>=!]=|[^]|$/y;
const SPACE = /(?:[ \t\r]|\\\r?\n|#.*)*/y;
const KEYWORDS =
  /^(BEGIN|END|func|function|if|else|while|for|do|break|continue|next|nextfile|exit|return|delete|in|getline|printf?)$/;
const BUILTINS =
  /^(length|substr|index|split|g?sub|gensub|match|sprintf|sin|cos|atan2|exp|log|sqrt|int|s?rand|tolower|toupper|system|close|fflush|systime|asorti?)$/;
const MISSING =
  /^(strftime|mktime|patsplit|strtonum|typeof|isarray|switch|BEGINFILE|ENDFILE|IGNORECASE|FPAT|FIELDWIDTHS|PROCINFO|ARGIND|RT|@|\|&)$/;

export function compileAwk(source: string): string {
  let [at, token, start] = [0, '', 0];
  let locals: string[] = [];
  const called = new Set<string>();

  function next(): string {
    const taken = token;
    SPACE.lastIndex = at;
    TOKEN.lastIndex = start = at + (SPACE.exec(source)?.[0].length ?? 0);
    token = TOKEN.exec(source)?.[0] ?? '';
    at = start + token.length;
    if (MISSING.test(token)) throw unsupported(token);
    return taken;
  }
  function fail(): never {
    throw new Error(
      `syntax error in line ${source.slice(0, start).split('\n').length}, at ${JSON.stringify(source.slice(start, start + 20))}`,
    );
  }
  const is = (...words: string[]): boolean => words.includes(token);
  const take = (...words: string[]): string => (is(...words) ? next() : '');
  const need = (word: string): string => take(word) || fail();
  const skip = (...words: string[]): void => {
    while (take(...words));
  };
  const isName = (): boolean => /^[A-Za-z_]/.test(token) && !KEYWORDS.test(token);
  const variable = (name: string): string => (locals.includes(name) ? `l_${name}` : `g.${name}`);
  const arrayNamed = (): string => (isName() ? `(${variable(next())}??=new Map)` : fail());
  const arrayOf = (code?: Code): string => (code?.variable ? `(${code.variable}??=new Map)` : fail());
  const number = (js: string): Code => ({ js: `(${js})`, isNumber: true });
  const asNumber = (code: Code): string => (code.isNumber ? code.js : `r.number(${code.js})`);
  const asText = (code: Code): string => `r.text(${code.js})`;
  const asTest = (code: Code): string => (code.isNumber ? code.js : `r.holds(${code.js})`);
  const asMatcher = (code?: Code): string => `r.matcher(${code?.pattern ?? asText(code ?? fail())})`;
  const keyOf = (codes: Code[]): string => codes.map(asText).join('+r.text(g.SUBSEP)+');
  let temporaries = 0;
  const temporary = (): string => `t${temporaries++}`;
  const withTemporaries = (body: string): string =>
    `let ${Array.from({ length: temporaries + 1 }, (_, count) => `t${count}`).join()};${body}`;

  function field(index: string): Code {
    const held = temporary();
    return {
      js: `r.field(${index})`,
      place: {
        find: `${held}=${index}`,
        get: `r.field(${held})`,
        set: (value) => `r.setField(${held},${value})`,
      },
    };
  }

  function list(close: string): Code[] {
    const codes: Code[] = [];
    for (skip('\n'); !take(close); skip('\n')) {
      if (codes.length > 0) need(',');
      skip('\n');
      codes.push(expression());
    }
    return codes;
  }

  function builtin(name: string): Code {
    const args = name === 'length' && !is('(') ? [] : (need('('), list(')'));
    const [first, second, third, fourth] = args;
    const plain = args.map(({ js }) => js);
    if (name === 'length') return number(`r.length(${first?.js ?? 'r.field(0)'})`);
    if (name === 'split' && !fourth)
      return number(
        `r.split(${first?.js},${arrayOf(second)},${third?.pattern ? asMatcher(third) : (third?.js ?? 'g.FS')})`,
      );
    if (name === 'match')
      return number(`r.match(${first?.js},${asMatcher(second)}${third ? `,${arrayOf(third)}` : ''})`);
    if (name === 'gensub')
      return { js: `r.gensub(${asMatcher(first)},${second?.js},${third?.js},${fourth?.js ?? 'r.field(0)'})` };
    if (name.startsWith('asort') && !third)
      return number(`r.sort(${name === 'asorti'},${args.map(arrayOf).join()})`);
    if (/^(split|asort)/.test(name)) throw unsupported(`The last argument of this ${name}()`);
    if (name.endsWith('sub')) {
      const { find, get, set } = (third ?? field('0')).place ?? fail();
      return number(
        `${find},r.substitute(${asMatcher(first)},${second?.js},${get},${name === 'gsub'},v=>${set('v')})`,
      );
    }
    if (/^(sin|cos|atan2|exp|log|sqrt|int)$/.test(name))
      return number(`Math.${name === 'int' ? 'trunc' : name}(${args.map(asNumber).join()})`);
    return { js: `(${/system|close/.test(name) ? 'await ' : ''}r.${name}(${plain.join()}))` };
  }

  function getline(from?: string): Code {
    const { find, set } = (is('$') || isName() ? primary() : field('0')).place ?? fail();
    const origin = from ?? (take('<') ? `'<',${asText(primary())}` : '');
    return number(`${find},await r.getline(v=>${set('v')},${origin})`);
  }

  function expressionLiteral(): Code {
    for (at = start + 1; source[at] !== '/';) {
      if (at >= source.length || source[at] === '\n') fail();
      at +=
        (source[at] === '[' && bracketOf(source.slice(at).split('\n')[0] ?? '', plainEscape)?.[1]) ||
        (source[at] === '\\' ? 2 : 1);
    }
    const pattern = JSON.stringify(source.slice(start + 1, at++));
    next();
    return { ...number(`+r.matcher(${pattern}).test(r.text(r.field(0)))`), pattern };
  }

  function primary(): Code {
    if (is('/', '/=')) return expressionLiteral();
    if (/^\.?\d/.test(token)) return number(String(Number(next())));
    if (/^"./.test(token))
      return {
        js: JSON.stringify(
          unescaped(
            next()
              .slice(1, -1)
              .replace(/\\([^])/g, (whole, one: string) =>
                /[abfnrtvx0-7\\]/.test(one) ? whole : one === '\n' ? '' : one,
              ),
          ),
        ),
      };
    if (take('$')) return field(asNumber(is('++', '--', '-') ? unary() : primary()));
    if (take('getline')) return getline();
    if (take('(')) {
      const codes = list(')');
      return codes.length === 1 && codes[0]
        ? { js: codes[0].js, isNumber: codes[0].isNumber }
        : { js: 'r.misplaced()', list: codes };
    }
    if (!isName()) fail();
    const isCall = source[at] === '(';
    const name = next();
    if (BUILTINS.test(name)) return builtin(name);
    if (isCall) {
      called.add(name);
      const args = (need('('), list(')')).map((one, index) =>
        one.variable ? `(f_${name}.arrays[${index}]?${arrayOf(one)}:${one.js})` : one.js,
      );
      return { js: `(await f_${name}(${args.join()}))` };
    }
    const js = variable(name);
    if (take('[')) {
      const [array, key, held] = [`(${js}??=new Map)`, keyOf(list(']')), temporary()];
      if (is('[')) throw unsupported('An array of arrays');
      return {
        js: `r.item(${array},${key})`,
        place: {
          find: `${held}=${key}`,
          get: `r.item(${array},${held})`,
          set: (value) => `r.setItem(${array},${held},${value})`,
        },
      };
    }
    if (js === 'g.NF')
      return {
        ...number('r.count()'),
        place: { find: '0', get: 'r.count()', set: (value) => `r.setCount(${value})` },
      };
    return { js, variable: js, place: { find: '0', get: js, set: (value) => `(${js}=${value})` } };
  }

  function step({ place }: Code, operator: string): string {
    const { find, get, set } = place ?? fail();
    return `${find},${set(`r.number(${get})${operator.charAt(0)}1`)}`;
  }

  function unary(): Code {
    const operator = take('!', '-', '+', '++', '--');
    if (operator.length > 1) return number(step(primary(), operator));
    if (operator)
      return number(operator === '!' ? `+!${asTest(unary())}` : `${operator}${asNumber(unary())}`);
    let code = primary();
    const after = code.place ? take('++', '--') : '';
    if (after) code = number(`(${step(code, after)})${after === '++' ? '-' : '+'}1`);
    if (take('^', '**')) return number(`${asNumber(code)}**${asNumber(unary())}`);
    return code;
  }

  const arithmetic = (operator: string, a: string, b: string): string =>
    `${a}${operator.replace('^', '**')}${'/%'.includes(operator) ? `r.divisor(${b})` : b}`;

  function chain(operators: string[], operand: () => Code): Code {
    let code = operand();
    for (let operator; (operator = take(...operators));)
      code = number(arithmetic(operator, asNumber(code), asNumber(operand())));
    return code;
  }
  const sum = (): Code => chain(['+', '-'], () => chain(['*', '/', '%'], unary));

  function concatenation(): Code {
    const codes = [sum()];
    while (isName() || /^(["$(\d]|\.\d|\+\+|--|!$)/.test(token)) codes.push(sum());
    return codes.length === 1 && codes[0] ? codes[0] : { js: `(${codes.map(asText).join('+')})` };
  }

  /** In a `print`, `>` and `|` redirect. An assignment binds to the place just before it, as in `a && b = 1`. */
  function comparison(inPrint: boolean): Code {
    let code = concatenation();
    const assignment = code.place && take('=', '+=', '-=', '*=', '/=', '%=', '^=', '**=');
    if (assignment && code.place) {
      const { find, get, set } = code.place;
      const [value, held] = [(skip('\n'), expression(inPrint)), temporary()];
      if (assignment === '=') return { js: `(${held}=${value.js},${find},${set(held)})` };
      return number(
        `${held}=${asNumber(value)},${find},${set(arithmetic(assignment.slice(0, -1), `r.number(${get})`, held))}`,
      );
    }
    while (!inPrint && take('|')) code = (need('getline'), getline(`'|',${asText(code)}`));
    const operator = take('<', '<=', '==', '!=', '>=', ...(inPrint ? [] : ['>']));
    if (operator) code = number(`+(r.compare(${code.js},${concatenation().js})${operator}0)`);
    for (let match; (match = take('~', '!~'));)
      code = number(`+${match === '~' ? '' : '!'}${asMatcher(concatenation())}.test(${asText(code)})`);
    while (take('in')) code = number(`+${arrayNamed()}.has(${keyOf(code.list ?? [code])})`);
    return code;
  }

  function logical(operator: string, operand: () => Code): Code {
    let code = operand();
    while (take(operator)) code = (skip('\n'), number(`+!!(${asTest(code)}${operator}${asTest(operand())})`));
    return code;
  }

  function expression(inPrint = false): Code {
    const test = logical('||', () => logical('&&', () => comparison(inPrint)));
    if (!take('?')) return test;
    const yes = (skip('\n'), expression(inPrint));
    const no = (skip('\n'), need(':'), skip('\n'), expression(inPrint));
    return { js: `(${asTest(test)}?${yes.js}:${no.js})` };
  }

  const isAtEnd = (): boolean => is(';', '\n', '}', '');

  function simple(): string {
    const word = take('print', 'printf', 'next', 'nextfile', 'exit', 'return', 'break', 'continue', 'delete');
    if (!word) return expression().js;
    if (word === 'break' || word === 'continue') return word;
    if (word.startsWith('next')) return `throw r.${word}`;
    if (word === 'return') return `return ${isAtEnd() ? '' : expression().js}`;
    if (word === 'exit') return `throw r.exit(${isAtEnd() ? '' : asNumber(expression())})`;
    if (word === 'delete') return `${arrayNamed()}.${take('[') ? `delete(${keyOf(list(']'))})` : 'clear()'}`;
    const codes = isAtEnd() || is('>', '>>', '|') ? [] : [expression(true)];
    while (take(',')) codes.push((skip('\n'), expression(true)));
    const values = (codes[0]?.list ?? codes).map(({ js }) => js).join() || 'r.field(0)';
    const text = word === 'print' ? `r.line(${values})` : `r.sprintf(${values})`;
    const operator = take('>', '>>', '|');
    return operator ? `await r.send(${text},'${operator}',${asText(concatenation())})` : `r.print(${text})`;
  }

  function condition(): string {
    need('(');
    const test = asTest(expression());
    return (need(')'), test);
  }
  const body = (): string => `{if(r.isDue())await r.drain();${statement()}}`;

  function forLoop(): string {
    need('(');
    if (/^\w+\s+in\s+\w+\s*\)/.test(source.slice(start))) {
      const [name, array] = [variable(next()), (next(), arrayNamed())];
      return (need(')'), `for(${name} of r.keys(${array}))${body()}`);
    }
    const first = is(';') ? '' : simple();
    const test = (need(';'), skip('\n'), is(';') ? '' : asTest(expression()));
    const update = (need(';'), skip('\n'), is(')') ? '' : simple());
    return (need(')'), `for(${first};${test};${update})${body()}`);
  }

  function statement(): string {
    skip('\n');
    if (take(';')) return ';';
    if (take('{')) {
      let block = '';
      while ((skip('\n', ';'), !take('}'))) block += statement();
      return `{${block}}`;
    }
    if (take('if')) {
      const first = `if(${condition()}){${statement()}}`;
      return (skip('\n', ';'), take('else') ? `${first}else{${statement()}}` : first);
    }
    if (take('while')) return `while(${condition()})${body()}`;
    if (take('for')) return forLoop();
    if (take('do')) return `do${body()}while(${(skip('\n', ';'), need('while'), condition())});`;
    const js = simple();
    if (!isAtEnd()) fail();
    return (take(';', '\n'), `${js};`);
  }

  const parts = { BEGIN: '', END: '', main: '' };
  let declarations = '';
  const functions = new Map<string, { names: string[]; js: string }>();
  for (next(); skip('\n', ';'), token;) {
    if (take('function', 'func')) {
      const name = isName() ? next() : fail();
      for (need('('); skip(',', '\n'), !take(')');) locals.push(isName() ? next() : fail());
      functions.set(name, { names: locals, js: statement() });
      locals = [];
    } else if (is('BEGIN', 'END')) {
      const part = next() as 'BEGIN' | 'END';
      parts[part] += is('{') ? statement() : fail();
    } else {
      let test = is('{') ? '1' : asTest(expression());
      if (take(',')) {
        const open = `open${at}`;
        declarations += `let ${open};`;
        test = `(${open}||${test})&&(${open}=!${asTest((skip('\n'), expression()))},1)`;
      }
      parts.main += `if(${test})${is('{') ? statement() : isAtEnd() ? 'r.print(r.line(r.field(0)));' : fail()}`;
    }
  }
  for (const name of called) if (!functions.has(name)) throw new Error(`function ${name} is not defined`);
  for (const [name, { names, js }] of functions) {
    const arrays = names.map(
      (one) =>
        js.includes(`(l_${one}??=new Map)`) &&
        js.replaceAll(`?(l_${one}??=new Map):l_${one})`, '').includes(`(l_${one}??=`),
    );
    declarations += `async function f_${name}(${names.map((one) => `l_${one}`).join()}){await r.descend();try{${withTemporaries(js)}}finally{r.depth--}}f_${name}.arrays=${JSON.stringify(arrays)};`;
  }
  const made = Object.entries(parts).map(
    ([name, js]) => `${name}:${js ? `async()=>{${withTemporaries(js)}}` : 'undefined'}`,
  );
  return `${declarations}return{${made.join()}}`;
}
