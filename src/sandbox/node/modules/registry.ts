/** Node's own modules by name, each made when it is first asked for. `builtins/all.ts` fills it. */
export const BUILTINS = new Map<string, () => object>();

/** These have no name without the prefix. */
const PREFIXED = ['test', 'test/reporters', 'sqlite', 'sea'];

const made = new Map<string, object>();

export function isBuiltin(name: string): boolean {
  return name.startsWith('node:')
    ? BUILTINS.has(name.slice(5))
    : BUILTINS.has(name) && !PREFIXED.includes(name);
}

export function builtinNames(): string[] {
  return [...BUILTINS.keys()].filter((name) => !PREFIXED.includes(name));
}

export function builtin(name: string): object | undefined {
  const bare = name.replace(/^node:/, '');
  const module = made.get(bare) ?? BUILTINS.get(bare)?.();
  if (module) made.set(bare, module);
  return module;
}
