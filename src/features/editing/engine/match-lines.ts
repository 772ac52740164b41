import type { TextMatches } from '@/core/workspace/search/search';

/**
 * One text for each match, as grep prints it: `path:12: ` before a match, `path-13- ` before a line around it, and
 * `--` between stretches. No line is printed twice.
 */
export function matchTexts(matches: TextMatches['matches'], show: (path: string) => string): string[] {
  let printed = { path: '', line: 0 };
  return matches.map(({ path, line, text, before, after = [] }, index) => {
    const name = show(path);
    if (!before) return `${name}:${line}: ${text}`;
    const next = matches[index + 1];
    const lead =
      printed.path === path ? before.slice(Math.max(0, printed.line + 1 - line + before.length)) : before;
    const trail = next?.path === path ? after.slice(0, next.line - line - 1) : after;
    const first = line - lead.length;
    const isApart = index > 0 && (printed.path !== path || printed.line + 1 < first);
    printed = { path, line: line + trail.length };
    return [
      ...(isApart ? ['--'] : []),
      ...lead.map((one, at) => `${name}-${first + at}- ${one}`),
      `${name}:${line}: ${text}`,
      ...trail.map((one, at) => `${name}-${line + 1 + at}- ${one}`),
    ].join('\n');
  });
}
