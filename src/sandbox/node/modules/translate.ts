/**
 * A browser imports only by URL, and only by waiting. So an ES module becomes a generator: up to its `yield` it
 * hands over its exports, and after it the module's own code runs, on the lines where it was written.
 */
import { initSync, parse as lex } from 'es-module-lexer';
import { parse, type ESTree } from 'meriyah';
import { namesIn, walkReferences } from './references';

export const DYNAMIC_IMPORT = '__import';

/** A name in the nth module that is asked for. Without `name`, its whole namespace. */
export interface Imported {
  request: number;
  name?: string;
}

export interface Translation {
  /** A function of `Harness`. */
  code: string;
  isAsync: boolean;
  requests: { specifier: string; attributes: Record<string, string> }[];
  imports: Imported[];
  locals: string[];
  reexports: [string, Imported][];
  stars: number[];
}

export type Harness = [
  publish: (getters: (() => unknown)[]) => void,
  namespaces: object[],
  meta: object,
  dynamicImport: (specifier: unknown, options?: unknown) => Promise<unknown>,
];

type Edit = [start: number, end: number, text: string];

function edited(source: string, edits: Edit[]): string {
  let [result, at] = ['', 0];
  for (const [start, end, text] of edits.sort((a, b) => a[0] - b[0] || a[1] - b[1])) {
    result += source.slice(at, start) + text + source.slice(start, end).replace(/[^\n]+/g, '');
    at = end;
  }
  return result + source.slice(at);
}

const nameOf = (node: ESTree.Identifier | ESTree.Literal): string =>
  node.type === 'Identifier' ? node.name : String(node.value);
const span = ({ start = 0, end = 0 }: ESTree.Node): [number, number] => [start, end];

function parsed(
  source: string,
  filename: string,
  sourceType: 'module' | 'commonjs' = 'module',
): ESTree.Program {
  try {
    return parse(source, { sourceType, ranges: { start: true, end: true }, next: true, webcompat: true });
  } catch (error) {
    const { description, loc } = error as {
      description?: string;
      loc?: { start: { line: number; column: number } };
    };
    if (!loc) throw error;
    const { line, column } = loc.start;
    const made = new SyntaxError(description);
    const quote = source.split('\n')[line - 1]?.slice(Math.max(0, column - 100), column + 100);
    made.stack = `${filename}:${line}\n${quote}\n${' '.repeat(Math.min(100, column))}^\n\nSyntaxError: ${description}\n    at ${filename}:${line}:${column + 1}`;
    throw made;
  }
}

export function translate(text: string, filename: string): Translation {
  const source = text.replace(/^#!/, '//');
  const { body } = parsed(source, filename);
  const result: Omit<Translation, 'code'> = {
    isAsync: false,
    requests: [],
    imports: [],
    locals: [],
    reexports: [],
    stars: [],
  };
  const edits: Edit[] = [];
  const bindings = new Map<string, Imported>();
  const getters: string[] = [];
  const rest: ESTree.Node[] = [];
  let prologue = '';

  function request({
    source: from,
    attributes = [],
  }: {
    source: ESTree.Literal | null;
    attributes?: ESTree.ImportAttribute[];
  }): number {
    const specifier = String(from?.value);
    const known = result.requests.findIndex((one) => one.specifier === specifier);
    if (known >= 0) return known;
    return (
      result.requests.push({
        specifier,
        attributes: Object.fromEntries(attributes.map(({ key, value }) => [nameOf(key), nameOf(value)])),
      }) - 1
    );
  }
  function publish(name: string, local: string): void {
    const binding = bindings.get(local);
    if (binding) return void result.reexports.push([name, binding]);
    result.locals.push(name);
    getters.push(`()=>${local}`);
  }

  for (const node of body) {
    if (node.type !== 'ImportDeclaration' && !('source' in node && node.source)) continue;
    const index = request(node as ESTree.ImportDeclaration);
    for (const specifier of node.type === 'ImportDeclaration' ? node.specifiers : []) {
      const name =
        specifier.type === 'ImportSpecifier'
          ? nameOf(specifier.imported)
          : specifier.type === 'ImportDefaultSpecifier'
            ? 'default'
            : undefined;
      bindings.set(specifier.local.name, { request: index, name });
    }
  }
  result.imports = [...bindings.values()];

  for (const node of body) {
    const [start, end] = span(node);
    if (node.type === 'ExportDefaultDeclaration') {
      const { declaration } = node;
      const [named] = declaration.type.endsWith('Declaration') ? namesIn(declaration) : [];
      const [inner] = span(declaration);
      publish('default', named ?? '__default');
      rest.push(declaration);
      if (named) edits.push([start, inner, ';']);
      else if (declaration.type === 'FunctionDeclaration') {
        const open = source.indexOf('(', inner);
        edits.push([start, inner, ';'], [open, open, ' __default']);
        prologue = 'Object.defineProperty(__default,"name",{value:"default"});';
      } else {
        // As a member of that name, a class or a function is called "default".
        const last = source[end - 1] === ';' ? end - 1 : end;
        const keywords = /export(?:\s|\/\*[^]*?\*\/)+default/y;
        keywords.lastIndex = start;
        keywords.test(source);
        edits.push([start, keywords.lastIndex, ';const __default={default:'], [last, last, '}.default;']);
      }
    } else if (node.type === 'ExportNamedDeclaration' && node.declaration) {
      for (const name of namesIn(node.declaration)) publish(name, name);
      edits.push([start, span(node.declaration)[0], ';      ']);
      rest.push(node.declaration);
    } else if (/^(Import|Export)\w*Declaration$/.test(node.type)) {
      edits.push([start, end, ';']);
      if (node.type === 'ExportAllDeclaration' && node.exported)
        result.reexports.push([nameOf(node.exported), { request: request(node) }]);
      else if (node.type === 'ExportAllDeclaration') result.stars.push(request(node));
      if (node.type !== 'ExportNamedDeclaration') continue;
      for (const { local, exported } of node.specifiers) {
        if (node.source)
          result.reexports.push([nameOf(exported), { request: request(node), name: nameOf(local) }]);
        else publish(nameOf(exported), nameOf(local));
      }
    } else rest.push(node);
  }

  const statementStarts = new Set<number>();
  const shorthands = new Set<number>();
  walkReferences(rest, bindings, {
    onNode(node, isTopLevel) {
      const [start, end] = span(node);
      if (node.type === 'ExpressionStatement') statementStarts.add(start);
      else if (node.type === 'Property' && node.shorthand) shorthands.add(start);
      else if (node.type === 'ImportExpression') edits.push([start, start + 'import'.length, DYNAMIC_IMPORT]);
      else if (node.type === 'MetaProperty' && node.meta.name === 'import')
        edits.push([start, end, '__importMeta']);
      else if (isTopLevel)
        result.isAsync ||=
          node.type === 'AwaitExpression' ||
          (node.type === 'ForOfStatement' && node.await) ||
          (node.type === 'VariableDeclaration' && node.kind === 'await using');
    },
    onFree(node, parent) {
      const [start, end] = span(node);
      const { request: index, name } = bindings.get(node.name) as Imported;
      let reference = `__module${index}${name === undefined ? '' : /^[\w$]+$/.test(name) && !/^\d/.test(name) ? `.${name}` : `[${JSON.stringify(name)}]`}`;
      const isCalled =
        (parent.type === 'CallExpression' && parent.callee === node) ||
        (parent.type === 'TaggedTemplateExpression' && parent.tag === node);
      // A call gets no `this`. A parenthesis at the start of a statement would continue the line before.
      if (isCalled) reference = `${statementStarts.has(start) ? '0,' : ''}(0,${reference})`;
      edits.push([start, end, shorthands.has(start) ? `${node.name}:${reference}` : reference]);
    },
  });

  const namespaces = result.requests.map((_, index) => `__module${index}`).join();
  const head = `(__publish,[${namespaces}],__importMeta,${DYNAMIC_IMPORT})=>(${result.isAsync ? 'async ' : ''}function*(){'use strict';`;
  return {
    ...result,
    code: `${head}__publish([${getters.join()}]);${prologue}yield;${edited(source, edits)}\n}).call(undefined)`,
  };
}

/** The lexer gives up on what is no JavaScript. Compiling it then says where the fault is. */
function lexed(source: string): ReturnType<typeof lex> | undefined {
  initSync();
  try {
    return lex(source);
  } catch {
    return undefined;
  }
}

export function hasModuleSyntax(source: string): boolean {
  const [imports = [], exports = []] = (/\b(import|export)\b/.test(source) && lexed(source)) || [];
  return exports.length > 0 || imports.some(({ d }) => d < 0);
}

/** A script, with each `import()` turned into a call of `callee`. */
export function withDynamicImport(source: string, callee = DYNAMIC_IMPORT): string {
  const [imports = []] = (/(?<![.\w$'"`])import\s*\(/.test(source) && lexed(source)) || [];
  return edited(
    source,
    imports.filter(({ d }) => d >= 0).map(({ ss }) => [ss, ss + 'import'.length, callee]),
  );
}

/** `eval` does not say where a syntax error is, so the parser is asked. */
export function located(error: SyntaxError, source: string, filename: string): SyntaxError {
  try {
    parsed(source, filename, 'commonjs');
    return Object.assign(error, { stack: `${filename}\n\nSyntaxError: ${error.message}` });
  } catch (found) {
    return Object.assign(error, {
      stack: (found as Error).stack?.replace(/^SyntaxError: .*/m, () => `SyntaxError: ${error.message}`),
    });
  }
}

/** What a script declares at its top level, which the next script in its context can use. */
export function declarationsOf(source: string): { name: string; isVariable: boolean }[] {
  return parsed(source, '', 'commonjs').body.flatMap((node) =>
    namesIn(node).map((name) => ({
      name,
      isVariable: node.type === 'VariableDeclaration' && node.kind === 'var',
    })),
  );
}
