import type { ESTree } from 'meriyah';

type Node = ESTree.Node;
type Scope = { names: Set<string>; outer?: Scope };

export interface Visitor {
  /** An identifier that no inner scope declares. */
  onFree: (node: ESTree.Identifier, parent: Node) => void;
  onNode: (node: Node, isTopLevel: boolean) => void;
}

function* childrenOf(node: Node): Generator<[string, Node]> {
  for (const key in node) {
    const value = (node as unknown as Record<string, unknown>)[key];
    if (typeof value !== 'object' || !value) continue;
    if (!Array.isArray(value)) {
      if ('type' in value) yield [key, value as Node];
    } else for (const item of value as (Node | null)[]) if (item) yield [key, item];
  }
}

/** The names that a pattern or a declaration binds. */
export function namesIn(node: Node | null | undefined): string[] {
  switch (node?.type) {
    case 'Identifier':
      return [node.name];
    case 'VariableDeclaration':
      return node.declarations.flatMap(({ id }) => namesIn(id));
    case 'FunctionDeclaration':
    case 'ClassDeclaration':
      return namesIn(node.id);
    case 'ObjectPattern':
      return node.properties.flatMap(namesIn);
    case 'ArrayPattern':
      return node.elements.flatMap(namesIn);
    case 'Property':
      return namesIn(node.value);
    case 'AssignmentPattern':
      return namesIn(node.left);
    case 'RestElement':
      return namesIn(node.argument);
    default:
      return [];
  }
}

const isDeclaration = ({ type }: Node): boolean => type.endsWith('Declaration');

/** The names of `var`, which belong to the whole function. */
function hoistedIn(node: Node): string[] {
  if (node.type === 'VariableDeclaration') return node.kind === 'var' ? namesIn(node) : [];
  if (
    !/Statement$|^SwitchCase$|^CatchClause$|^StaticBlock$/.test(node.type) ||
    /^(Expression|Return)/.test(node.type)
  )
    return [];
  return [...childrenOf(node)].flatMap(([, child]) => hoistedIn(child));
}

function declaredBy(node: Node, parent?: Node): string[] | undefined {
  switch (node.type) {
    case 'FunctionExpression':
      return [...namesIn(node.id), ...node.params.flatMap(namesIn)];
    case 'FunctionDeclaration':
    case 'ArrowFunctionExpression':
      return node.params.flatMap(namesIn);
    case 'BlockStatement':
    case 'StaticBlock': {
      const isBody = node.type === 'StaticBlock' || parent?.type.includes('Function');
      return [...node.body.filter(isDeclaration).flatMap(namesIn), ...(isBody ? hoistedIn(node) : [])];
    }
    case 'SwitchStatement':
      return node.cases.flatMap(({ consequent }) => consequent.filter(isDeclaration).flatMap(namesIn));
    case 'ForStatement':
      return node.init?.type === 'VariableDeclaration' ? namesIn(node.init) : undefined;
    case 'ForInStatement':
    case 'ForOfStatement':
      return node.left.type === 'VariableDeclaration' ? namesIn(node.left) : undefined;
    case 'CatchClause':
      return namesIn(node.param);
    case 'ClassExpression':
      return namesIn(node.id);
    default:
      return undefined;
  }
}

/** Finds where a module uses these names of its top level. */
export function walkReferences(
  statements: Node[],
  wanted: { has: (name: string) => boolean },
  { onFree, onNode }: Visitor,
): void {
  function visit(node: Node, parent: Node, outer: Scope | undefined, isTopLevel: boolean): void {
    if (node.type === 'Identifier') {
      if (!wanted.has(node.name)) return;
      for (let scope = outer; scope; scope = scope.outer) if (scope.names.has(node.name)) return;
      return onFree(node, parent);
    }
    onNode(node, isTopLevel);
    if (node.type === 'MetaProperty') return;
    const shadowing = declaredBy(node, parent)?.filter((name) => wanted.has(name));
    const scope = shadowing?.length ? { names: new Set(shadowing), outer } : outer;
    const isComputed = 'computed' in node && node.computed;
    const staysOnTop = isTopLevel && !node.type.includes('Function');
    for (const [key, child] of childrenOf(node)) {
      if (key === 'label' || ((key === 'key' || key === 'property') && !isComputed)) continue;
      visit(child, node, key === 'discriminant' ? outer : scope, staysOnTop);
    }
  }
  for (const statement of statements) visit(statement, statement, undefined, true);
}
