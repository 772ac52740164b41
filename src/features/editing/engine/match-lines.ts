import type { TextMatches } from '@/core/workspace/search/search';

/**
 * One text for each match: `path:12: …`. With context it is as ripgrep prints it, since a path on every line would
 * take half the room: the path once, `12: ` before a match, `13- ` before a line around it, and `--` between
 * stretches. No line is printed twice.
 */
export function matchTexts(matches: TextMatches['matches'], show: (path: string) => string): string[] {
  let printed = { path: '', line: 0 };
  return matches.map(({ path, line, text, before, after = [] }, index) => {
    if (!before) return `${show(path)}:${line}: ${text}`;
    const next = matches[index + 1];
    const isSameFile = printed.path === path;
    const lead = isSameFile ? before.slice(Math.max(0, printed.line + 1 - line + before.length)) : before;
    const trail = next?.path === path ? after.slice(0, next.line - line - 1) : after;
    const first = line - lead.length;
    const heading = isSameFile
      ? printed.line + 1 < first
        ? ['--']
        : []
      : [...(index > 0 ? [''] : []), show(path)];
    printed = { path, line: line + trail.length };
    return [
      ...heading,
      ...lead.map((one, at) => `${first + at}- ${one}`),
      `${line}: ${text}`,
      ...trail.map((one, at) => `${line + 1 + at}- ${one}`),
    ].join('\n');
  });
}
