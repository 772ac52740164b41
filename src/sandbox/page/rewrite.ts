import { parse, type ESTree } from 'meriyah';

/** The global through which a rewritten script reaches the page's own address and modules. */
export const BRIDGE = '__deskhand';

type Node = ESTree.Node & { start: number; end: number };
type Edit = [start: number, end: number, text: string];

const isNamed = (node: ESTree.Node, name: string): boolean =>
  node.type === 'Identifier' && node.name === name;

/** `location`, or a member of that name. Which object it is shows only when the script runs. */
function mayBeLocation(node: ESTree.Node): boolean {
  if (node.type === 'ChainExpression') return mayBeLocation(node.expression);
  if (node.type !== 'MemberExpression') return isNamed(node, 'location');
  return !node.computed && isNamed(node.property, 'location');
}

const isWindow = (node: ESTree.Node): boolean =>
  ['window', 'self', 'globalThis', 'document'].some((name) => isNamed(node, name));

/** The fields of a node whose child is read as a value. */
const READ: Partial<Record<ESTree.Node['type'], string[]>> = {
  MemberExpression: ['object'],
  VariableDeclarator: ['init'],
  AssignmentExpression: ['right'],
  AssignmentPattern: ['right'],
  CallExpression: ['arguments'],
  NewExpression: ['arguments'],
  ReturnStatement: ['argument'],
  LogicalExpression: ['left', 'right'],
  BinaryExpression: ['left', 'right'],
  ConditionalExpression: ['consequent', 'alternate'],
  TemplateLiteral: ['expressions'],
  ArrowFunctionExpression: ['body'],
};

function editsOf(node: Node, url: string, nameOf: (specifier: string) => string): Edit[] {
  const around = (inner: ESTree.Node, before: string, after: string): Edit[] => [
    [(inner as Node).start, (inner as Node).start, ` ${BRIDGE}.${before}`],
    [(inner as Node).end, (inner as Node).end, after],
  ];
  if (node.type === 'ImportExpression')
    return [[node.start, node.start + 'import'.length, `${BRIDGE}.importer(${JSON.stringify(url)})`]];
  if (node.type === 'MetaProperty' && node.meta.name === 'import')
    return [[node.start, node.end, `${BRIDGE}.meta(${JSON.stringify(url)})`]];
  if (/^(Import|Export\w+)Declaration$/.test(node.type) && 'source' in node && node.source) {
    const { start, end, value } = node.source as Node & { value: string };
    return [[start, end, JSON.stringify(nameOf(value))]];
  }
  const edits = (READ[node.type] ?? [])
    .flatMap((field) => Reflect.get(node, field) as ESTree.Node | ESTree.Node[] | null)
    .flatMap((child) => (child && mayBeLocation(child) ? around(child, 'location(', ')') : []));
  if (node.type === 'AssignmentExpression' && node.operator === '=' && isNamed(node.left, 'location')) {
    edits.unshift(...around(node.right, 'assigned(location, ', ')'));
  } else if (node.type === 'AssignmentExpression' && node.left.type === 'MemberExpression') {
    if (mayBeLocation(node.left) && isWindow(node.left.object))
      edits.push(...around(node.left.object, 'holder(', ')'));
  } else if (node.type === 'VariableDeclarator' && node.id.type === 'ObjectPattern' && node.init) {
    const takesIt = node.id.properties.some((one) => one.type === 'Property' && isNamed(one.key, 'location'));
    if (takesIt) edits.push(...around(node.init, 'holder((', '))'));
  }
  return edits;
}

/**
 * `location` cannot be replaced, so a script is made to read the page's address where it reads that. Its imports
 * get the names that `nameOf` gives. Every line stays where it is.
 */
export function rewrite(
  code: string,
  url: string,
  isModule: boolean,
  nameOf: (specifier: string) => string,
): string {
  const words = Array.from(code.matchAll(/\b(location|import|export)\b/g), ({ index }) => index);
  if (words.length === 0) return code;
  const isWord = new Uint8Array(code.length);
  for (const index of words) isWord[index] = 1;
  const edits: Edit[] = [];
  function visit(node: unknown, isWrappable: boolean): void {
    if (Array.isArray(node)) return node.forEach((child) => visit(child, isWrappable));
    if (typeof node !== 'object' || !node || !('type' in node)) return;
    const own = node as Node;
    // Most of a bundle has none of the words, and so needs no edit.
    if (!isWord.subarray(own.start, own.end).includes(1)) return;
    // A call in these places would change what is constructed, or where an optional chain stops.
    const isChain =
      own.type === 'MemberExpression' &&
      own.object.type === 'MemberExpression' &&
      !isWindow(own.object.object) &&
      mayBeLocation(own.object) &&
      code.slice((own.object as Node).start, (own.object as Node).end).includes('?.');
    if (own.type !== 'MemberExpression' || (isWrappable && !isChain))
      edits.push(...editsOf(own, url, nameOf));
    for (const field in own) {
      const isConstructed =
        (own.type === 'NewExpression' && field === 'callee') || (!isWrappable && field === 'object');
      visit(Reflect.get(own, field), !isConstructed);
    }
  }
  try {
    visit(
      parse(code, { sourceType: isModule ? 'module' : 'script', ranges: true, webcompat: true, next: true }),
      true,
    );
  } catch {
    // The browser reports the mistake, with its line.
    return code;
  }
  let at = 0;
  const parts = edits
    .sort((a, b) => a[0] - b[0] || a[1] - b[1])
    .map(([start, end, text]) => code.slice(at, ((at = end), start)) + text);
  return parts.join('') + code.slice(at);
}
