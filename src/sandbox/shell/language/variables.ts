export interface Variable {
  /** By key. A plain value has the key `0`, as in bash. */
  items: Map<string, string>;
  /** The letters of `declare`. */
  flags: string;
  /** One past an indexed array's highest index, where that is known. */
  end?: number;
}

export const NAME = /^[A-Za-z_]\w*$/;
const MAX_REFERENCES = 8;

/** The shell's variables. Each running function has a scope, which those that it calls see too. */
export class Variables {
  constructor(private readonly scopes: Map<string, Variable>[] = [new Map()]) {}

  copy(): Variables {
    const copied = (scope: Map<string, Variable>): Map<string, Variable> =>
      new Map([...scope].map(([name, one]) => [name, { ...one, items: new Map(one.items) }]));
    return new Variables(this.scopes.map(copied));
  }

  async scoped<T>(work: () => Promise<T>): Promise<T> {
    this.scopes.unshift(new Map());
    try {
      return await work();
    } finally {
      this.scopes.shift();
    }
  }

  find(name: string): Variable | undefined {
    return this.own(this.target(name));
  }

  get(name: string, key = '0'): string | undefined {
    return this.find(name)?.items.get(key);
  }

  /** The variable of that name, which is made if there is none. */
  declare(name: string, where?: 'local' | 'global'): Variable {
    const scope = this.scopes.at(where === 'local' ? 0 : -1);
    const found = where ? scope?.get(name) : this.find(name);
    if (found) return found;
    const made = { items: new Map(), flags: where && this.own(name)?.flags.includes('x') ? 'x' : '' };
    scope?.set(where ? name : this.target(name), made);
    return made;
  }

  writable(name: string): Variable {
    const variable = this.declare(name);
    if (variable.flags.includes('r')) throw new Error(`${name}: readonly variable`);
    return variable;
  }

  set(name: string, value: string, key = '0'): void {
    const variable = this.writable(name);
    const { flags, items, end } = variable;
    items.set(
      key,
      flags.includes('u') ? value.toUpperCase() : flags.includes('l') ? value.toLowerCase() : value,
    );
    if (end !== undefined) variable.end = Math.max(end, Number(key) + 1);
  }

  setArray(name: string, values: string[]): void {
    const variable = this.writable(name);
    variable.items = new Map(values.map((value, at) => [String(at), value]));
    variable.end = values.length;
    if (!/a/i.test(variable.flags)) variable.flags += 'a';
  }

  unset(name: string, key?: string): void {
    const variable = this.writable(name);
    variable.end = undefined;
    if (key !== undefined) return void variable.items.delete(key);
    const target = this.target(name);
    // A local variable stays local, and goes on hiding the one outside.
    if (this.scopes.length > 1 && this.scopes[0]?.has(target))
      this.scopes[0].set(target, { items: new Map(), flags: '' });
    else this.scopes.find((scope) => scope.has(target))?.delete(target);
  }

  entries(name: string): [key: string, value: string][] {
    const variable = this.find(name);
    const entries = [...(variable?.items ?? [])];
    return variable?.flags.includes('A') ? entries : entries.sort(([a], [b]) => Number(a) - Number(b));
  }

  /** The index that comes after an array's last. */
  endOf(name: string): number {
    const variable = this.find(name);
    return variable ? (variable.end ??= Number(this.entries(name).at(-1)?.[0] ?? -1) + 1) : 0;
  }

  names(): string[] {
    return [...new Set(this.scopes.flatMap((scope) => [...scope.keys()]))].sort();
  }

  exported(): Record<string, string> {
    const env: Record<string, string> = {};
    for (const scope of this.scopes.toReversed()) {
      for (const [name, { flags, items }] of scope) {
        const value = items.get('0');
        if (flags.includes('x') && value !== undefined) env[name] = value;
      }
    }
    return env;
  }

  private own(name: string): Variable | undefined {
    return this.scopes.find((scope) => scope.has(name))?.get(name);
  }

  /** The name that `declare -n` makes this one stand for. */
  private target(name: string, hops = 0): string {
    const variable = this.own(name);
    const next = variable?.flags.includes('n') ? variable.items.get('0') : undefined;
    if (hops > MAX_REFERENCES) throw new Error(`${name}: circular name reference`);
    return next ? this.target(next, hops + 1) : name;
  }
}
