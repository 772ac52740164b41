/** Kept free for the notice that says what was cut. */
export const NOTICE_ROOM = 400;

/** As many leading lines as fit into an output of `limit` characters. */
export function fitLines(lines: string[], limit: number): string[] {
  let room = limit - NOTICE_ROOM;
  const end = lines.findIndex((line) => (room -= line.length + 1) < 0);
  return end < 0 ? lines : lines.slice(0, end);
}

export function numbered(lines: string[], first: number): string[] {
  return lines.map((line, index) => `${first + index}\t${line}`);
}
