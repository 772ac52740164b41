// The rules of docs/architecture.md, "Layers", as a lint rule. It is JavaScript because the linter loads it as it is.
import fs from 'node:fs';
import path from 'node:path';

/** Imports run down this list. */
const LAYERS = ['app', 'features', 'kit', 'core', 'sandbox', 'store', 'base'];

/** The files of a feature that `app/` lists. */
const ENTRY_POINTS =
  /^(contract|tables|strings|chinese|searchable|ui\/register|engine\/(register|mounts|[a-z-]+-worker))$/;

const REACT = /^(react|zustand|lucide-react|dexie-react-hooks)($|[/-])/;

/** Why `from` may not import `to`, both as segments below `src/`. */
function faultOf(from, to, isType) {
  const [[layer, feature, side], [otherLayer, otherFeature, otherSide]] = [from, to];
  if (layer === 'cli') return undefined;
  if (otherLayer === 'cli') return 'Only cli/ runs in Node.';
  if (LAYERS.indexOf(otherLayer) < LAYERS.indexOf(layer)) {
    return `Imports run down ${LAYERS.join(', ')}.`;
  }
  if (otherLayer === 'kit' && !isType && !isOnPage(from)) return 'Only the page uses kit/.';
  if (otherLayer !== 'features') return undefined;
  if (layer === 'app')
    return ENTRY_POINTS.test(to.slice(2).join('/')) ? undefined : 'app/ only lists what a feature registers.';
  if (feature !== otherFeature) return otherSide === 'contract' ? undefined : 'Import only its contract.ts.';
  const isAcross = (side === 'ui' && otherSide === 'engine') || (side === 'engine' && otherSide === 'ui');
  if (isAcross) return "A feature's ui/ and engine/ never import each other.";
  const isShared = side !== 'ui' && side !== 'engine';
  return isShared && !isType && ['ui', 'engine'].includes(otherSide)
    ? 'Both sides load this file.'
    : undefined;
}

function isOnPage([layer, second, third]) {
  return (
    layer === 'kit' || (layer === 'app' && second === 'page') || (layer === 'features' && third === 'ui')
  );
}

function check(file, source, isType) {
  const from = file.split('/');
  if (source.startsWith('node:')) return from[0] === 'cli' ? undefined : 'Only cli/ runs in Node.';
  if (REACT.test(source))
    return isType || isOnPage(from) ? undefined : 'Only app/page/, kit/ and a ui/ know React.';
  if (source.startsWith('../') && from[0] !== 'cli') return 'Reach outside a folder through @/.';
  const target = source.startsWith('./')
    ? path.posix.join(path.posix.dirname(file), source)
    : /^@\/(.*)/.exec(source)?.[1];
  return target && faultOf(from, target.split('/'), isType);
}

/** The feature that declares each table. The core's tables, which anyone may use, are not among them. */
function readOwners(features) {
  return new Map(
    fs.readdirSync(features).flatMap((feature) => {
      const file = path.join(features, feature, 'tables.ts');
      const source = fs.existsSync(file) ? fs.readFileSync(file, 'utf8') : '';
      return [...source.matchAll(/defineTable\('(\w+)'/g)].map(([, table]) => [table, feature]);
    }),
  );
}

let owners;

const layers = {
  create(context) {
    const file = path.relative(path.join(context.cwd, 'src'), context.filename).replaceAll(path.sep, '/');
    function visit({ source, importKind, exportKind }) {
      const isType = importKind === 'type' || exportKind === 'type';
      const message = typeof source?.value === 'string' && check(file, source.value, isType);
      if (message) context.report({ node: source, message });
    }
    function visitMember({ object, property }) {
      if ((object.name ?? object.property?.name) !== 'db') return;
      const owner = (owners ??= readOwners(path.join(context.cwd, 'src/features'))).get(property.name);
      if (owner && !file.startsWith(`features/${owner}/`))
        context.report({
          node: property,
          message: `Only ${owner} uses this table. Go through its contract.ts.`,
        });
    }
    return {
      MemberExpression: visitMember,
      ImportDeclaration: visit,
      ImportExpression: visit,
      ExportNamedDeclaration: visit,
      ExportAllDeclaration: visit,
      TSImportType: ({ source }) => visit({ source, importKind: 'type' }),
    };
  },
};

export default { meta: { name: 'deskhand' }, rules: { layers } };
