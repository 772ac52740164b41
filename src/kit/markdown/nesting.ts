const TOO_DEEP = /^(?:[ \t]*(?:>|[-+*][ \t]|\d+[.)][ \t])){101}|[*_]{1000}/m;

/** Quotes, lists and emphasis nested this deep take the parser seconds, and then overflow its stack. */
export function nestsTooDeep(text: string): boolean {
  return TOO_DEEP.test(text);
}
