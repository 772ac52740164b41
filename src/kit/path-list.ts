/** Paths for a sentence. A list that is cut short ends in an ellipsis. */
export function pathList(paths: string[], limit = 8): string {
  const names = paths.slice(0, limit).map((path) => path.slice(1));
  return [...names, ...(paths.length > limit ? ['…'] : [])].join(', ');
}
