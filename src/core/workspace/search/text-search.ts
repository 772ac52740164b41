import type { Bytes, DirectoryEntry } from '@/base/entries';
import { clip, linesOf } from '@/base/text';
import { isPacked } from '@/core/documents/formats';
import type { Workspace } from '@/core/workspace/workspace';
import type { FileIndex, Listed, Listing, OnProgress } from './file-index';
import { matchLines, studyPattern, type LinePattern } from './pattern';
import {
  compilePattern,
  findFiles,
  recalledFiles,
  type FileQuery,
  type TextMatches,
  type TextQuery,
} from './search';
import { mayHold } from './trigrams';

const SNIPPET_LENGTH = 240;

function snippet(line: string, at: number): string {
  if (line.length <= SNIPPET_LENGTH) return line;
  const start = Math.max(0, at - SNIPPET_LENGTH / 4);
  const rest = line.slice(start).replace(/^[\uDC00-\uDFFF]/, '');
  return `${start > 0 ? '…' : ''}${clip(rest, SNIPPET_LENGTH)}${rest.length > SNIPPET_LENGTH ? '…' : ''}`;
}

type List = () => Promise<DirectoryEntry[] | null>;

/** The files that a query covers. Each directory is listed through `around`. */
export function listSources(
  workspace: Workspace,
  query: FileQuery,
  around: (list: List) => ReturnType<List>,
): Listing {
  async function list(): Promise<Listed> {
    const contents = new Map<string, Blob | Bytes>();
    const files = recalledFiles(workspace, (path, content) => contents.set(path, content));
    const paths = await findFiles(
      { ...files, list: (directory) => around(() => files.list(directory)) },
      query,
    );
    const sources = paths
      .filter((path) => !workspace.isSecret(path))
      .map((path) => ({ path, content: contents.get(path) }));
    const documents = sources.map(({ path }) => path).filter(isPacked);
    return { sources, hidden: paths.length - sources.length, documents };
  }
  const { root, glob, includeIgnored = false } = query;
  return { key: JSON.stringify([root, glob, includeIgnored]), root, list };
}

/** The matching lines of one file. Only the first `limit` are given their numbers and text. */
function matchesIn(
  path: string,
  text: string,
  pattern: LinePattern,
  { limit, context = 0 }: Pick<TextQuery, 'limit' | 'context'>,
): Pick<TextMatches, 'matches' | 'total'> {
  const matches: TextMatches['matches'] = [];
  let [total, line, counted] = [0, 1, 0];
  matchLines(text, pattern, (start, content, at) => {
    if (++total > limit) return;
    for (; counted < start; line++) counted = text.indexOf('\n', counted) + 1;
    matches.push({ path, line, text: snippet(content, at) });
  });
  if (context === 0 || matches.length === 0) return { matches, total };
  const lines = linesOf(text);
  const between = (from: number, to: number): string[] =>
    lines.slice(Math.max(0, from), to).map((one) => snippet(one, 0));
  for (const match of matches) {
    match.before = between(match.line - 1 - context, match.line - 1);
    match.after = between(match.line, match.line + context);
  }
  return { matches, total };
}

/** Run one search of an index at a time. */
export async function findText(
  index: FileIndex,
  opening: Promise<Workspace> | Workspace,
  query: TextQuery,
  onProgress: OnProgress = () => {},
): Promise<TextMatches> {
  const [workspace, secrets] = await Promise.all([opening, index.secrets()]);
  const pattern = studyPattern(compilePattern(query));
  const passes = mayHold(pattern.required);
  const listing = listSources(workspace, query, (list) => list());
  const list = (): Promise<Listed> => (onProgress(), listing.list());
  const {
    sources: all,
    hidden,
    documents = [],
  } = await index.sourcesOf(workspace, { ...listing, list }, secrets);
  const wanted = all.filter(({ held }) => !held?.trigrams || passes(held.trigrams));
  const result: TextMatches = {
    matches: [],
    total: 0,
    files: 0,
    paths: [],
    skipped: [],
    hidden,
    notUtf8: [],
    documents,
  };
  await index.scan(
    workspace,
    { all, wanted, secrets },
    ({ path }, text) => {
      if (text === null) result.skipped.push(path);
      const limit = query.limit - result.total;
      const { matches, total } = matchesIn(path, text ?? '', pattern, { limit, context: query.context });
      result.matches.push(...matches);
      result.total += total;
      result.files += Math.min(total, 1);
      if (total > 0 && query.withPaths) result.paths.push(path);
    },
    onProgress,
  );
  for (const { path, held, isNotUtf8 = held?.isNotUtf8 } of all) {
    if (isNotUtf8 && !isPacked(path)) result.notUtf8.push(path);
  }
  return result;
}
