import { segmentsOf } from '@/base/paths';

const CACHE_DIRECTORY =
  /^(__pycache__|\.(pytest|mypy|ruff)_cache|pytest-cache-files-\w+|\.(hypothesis|nyc_output|vitest|parcel-cache|swc|tox|nox|benchmarks|jest-cache))$/;
const CACHE_IN_PACKAGES = /^\.(cache|tmp|vite.*|experimental-vitest-cache)$/;
const CACHE_FILE =
  /^(\.coverage(-journal|\..+\.(pid)?\d+\.[\w-]+)?|\.(eslint|stylelint|prettier)cache|.+\.timestamp-\d+-\w+\.mjs)$/;

const PRODUCT_DIRECTORY = /^(htmlcov|.+\.egg-info)$/;
const PRODUCT_FILE = /^(coverage\.(xml|lcov)|lcov\.info|.*\.tsbuildinfo)$/;

/** Below `coverage/`, what only a coverage tool writes. */
const REPORT_MARK =
  /(^|\/)(lcov\.info|lcov-report|clover\.xml|cobertura-coverage\.xml|coverage-(final|summary|\d[\d-]*)\.json|prettify\.css|\.tmp[\d-]*)($|\/)/;
/** Below `coverage/`, the rest of a report in HTML. */
const REPORT_PAGE =
  /(\.html|(^|\/)(base\.css|(block-navigation|prettify|sorter)\.js|(favicon|sort-arrow-sprite)\.png))$/;

/** Tools also delete their caches unasked, as ESLint does on any run without `--cache`. That is no change. */
export const ASKS_TO_DELETE =
  /\b(rm|rmdir|rmtree|rmSync|unlink|unlinkSync|remove|rimraf|mv|\w*clean\w*|delete)\b/;

/** What a path's name says about it. `sort-writes.ts` weighs the rest. */
export interface Cache {
  /** The cache's own directory, or its one file. */
  root: string;
  /**
   * Only a tool has use for a `cache`. A `product` is made by a tool too, but a project may keep one under version
   * control. A `report` lies in `coverage/`, which can be source code as well. A `holder` is `node_modules` itself.
   */
  kind: 'cache' | 'product' | 'report' | 'holder';
}

export function cacheOf(path: string, isDirectory: boolean): Cache | undefined {
  const names = segmentsOf(path);
  const upTo = (index: number): string => `/${names.slice(0, index + 1).join('/')}`;
  for (const [index, name] of names.entries()) {
    if (index === 0) continue;
    const isFile = !isDirectory && index === names.length - 1;
    const isCache =
      (isFile ? CACHE_FILE : CACHE_DIRECTORY).test(name) ||
      (names[index - 1] === 'node_modules' && CACHE_IN_PACKAGES.test(name));
    if (isCache) return { root: upTo(index), kind: 'cache' };
  }
  const report = names.indexOf('coverage', 1);
  const below = names.slice(report + 1).join('/');
  if (report > 0 && (isDirectory || REPORT_MARK.test(below) || REPORT_PAGE.test(below)))
    return { root: upTo(report), kind: 'report' };
  const product = names.findIndex(
    (name, index) =>
      index > 0 && (!isDirectory && index === names.length - 1 ? PRODUCT_FILE : PRODUCT_DIRECTORY).test(name),
  );
  if (product > 0) return { root: upTo(product), kind: 'product' };
  return isDirectory && names.length > 1 && names.at(-1) === 'node_modules'
    ? { root: path, kind: 'holder' }
    : undefined;
}

/** Whether this path shows that the `coverage/` at `root` holds a report. */
export function marksReport(path: string, root: string): boolean {
  return REPORT_MARK.test(path.slice(root.length));
}
