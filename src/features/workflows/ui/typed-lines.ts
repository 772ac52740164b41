export function linesIn(text: string): string[] {
  return [
    ...new Set(
      text
        .split('\n')
        .map((line) => line.trim())
        .filter(Boolean),
    ),
  ];
}

/** `name: value` or `name = value` lines. */
export function pairsIn(text: string): Record<string, string> {
  return Object.fromEntries(
    linesIn(text).map((line) => [line.split(/[:=：]/)[0]?.trim(), /[:=：]\s*(.*)/.exec(line)?.[1] ?? '']),
  ) as Record<string, string>;
}

export function pairsAsText(pairs: Record<string, string>, separator: string): string {
  return Object.entries(pairs)
    .map((pair) => pair.join(separator))
    .join('\n');
}
