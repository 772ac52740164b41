import type { Harness, Imported, Translation } from './translate';

type Getter = () => unknown;

/** A module as `import` sees it: linked to those that it asks for, and then run once. */
export abstract class ModuleRecord {
  readonly namespace = Object.create(null, { [Symbol.toStringTag]: { value: 'Module' } }) as Record<
    string,
    unknown
  >;
  dependencies: ModuleRecord[] = [];
  status: 'unlinked' | 'linked' | 'evaluating' | 'evaluated' | 'errored' = 'unlinked';
  error: unknown;
  isAsync = false;
  private pending?: Promise<void>;

  constructor(readonly url: string) {}

  /** Every module that it asks for, at any depth, must have its `dependencies` by now. */
  link(): void {
    const graph = new Set<ModuleRecord>([this]);
    for (const record of graph)
      if (record.status === 'unlinked') for (const dependency of record.dependencies) graph.add(dependency);
    const fresh = [...graph].filter(({ status }) => status === 'unlinked');
    for (const record of fresh) record.instantiate();
    for (const record of fresh) record.check();
    for (const record of fresh) {
      for (const name of [...record.names(new Set())].sort()) {
        const get = record.getter(name, new Set());
        if (get) Object.defineProperty(record.namespace, name, { get, enumerable: true });
      }
      Object.preventExtensions(record.namespace);
      record.status = 'linked';
    }
  }

  /** Returns a promise only if a top-level `await` has to be waited for. */
  evaluate(): Promise<void> | undefined {
    if (this.status === 'errored') throw this.error;
    if (this.status !== 'linked') return this.pending;
    this.status = 'evaluating';
    const fail = (error: unknown): never => {
      [this.status, this.error] = ['errored', error];
      throw error;
    };
    const finish = (): undefined => void ([this.status, this.pending] = ['evaluated', undefined]);
    try {
      const waits = this.dependencies.flatMap((dependency) => dependency.evaluate() ?? []);
      const running = waits.length > 0 ? Promise.all(waits).then(() => this.run()) : this.run();
      return running ? (this.pending = running.then(finish, fail)) : finish();
    } catch (error) {
      return fail(error);
    }
  }

  hasAwait(seen = new Set<ModuleRecord>()): boolean {
    if (seen.has(this) || this.status === 'evaluated') return false;
    seen.add(this);
    return this.isAsync || this.dependencies.some((dependency) => dependency.hasAwait(seen));
  }

  /** `seen` keeps a cycle of `export *` from going round. */
  abstract names(seen: Set<ModuleRecord>): Iterable<string>;
  abstract getter(name: string, seen: Set<string>): Getter | undefined;
  protected abstract run(): Promise<unknown> | undefined;
  protected instantiate(): void {}
  protected check(): void {}
}

/** A module whose exports are set by a function: JSON, CommonJS, or one of Node's own. */
export class SyntheticRecord extends ModuleRecord {
  readonly values: Map<string, unknown>;

  constructor(
    url: string,
    names: Iterable<string>,
    private readonly fill: (values: Map<string, unknown>) => void,
  ) {
    super(url);
    this.values = new Map([...names].map((name) => [name, undefined]));
  }

  names(): Iterable<string> {
    return this.values.keys();
  }

  getter(name: string): Getter | undefined {
    return this.values.has(name) ? () => this.values.get(name) : undefined;
  }

  protected run(): undefined {
    this.fill(this.values);
  }
}

export type Factory = (...harness: Harness) => Generator | AsyncGenerator;

export class SourceRecord extends ModuleRecord {
  private body?: Generator | AsyncGenerator;
  private locals = new Map<string, Getter | undefined>();
  private readonly reexports: Map<string, Imported>;

  constructor(
    url: string,
    readonly translation: Omit<Translation, 'code'>,
    private readonly factory: Factory,
    private readonly host: { meta: () => object; dynamicImport: Harness[3] },
  ) {
    super(url);
    this.isAsync = translation.isAsync;
    this.reexports = new Map(translation.reexports);
  }

  names(seen: Set<ModuleRecord>): Iterable<string> {
    if (seen.has(this)) return [];
    seen.add(this);
    const starred = this.translation.stars.flatMap((request) => [...this.dependency(request).names(seen)]);
    return new Set([
      ...this.translation.locals,
      ...this.reexports.keys(),
      ...starred.filter((name) => name !== 'default'),
    ]);
  }

  getter(name: string, seen: Set<string>): Getter | undefined {
    const key = `${this.url} ${name}`;
    if (this.locals.has(name) || seen.has(key)) return this.locals.get(name);
    seen.add(key);
    const reexport = this.reexports.get(name);
    if (reexport) return this.imported(reexport, seen);
    if (name === 'default') return undefined;
    return this.translation.stars.map((request) => this.dependency(request).getter(name, seen)).find(Boolean);
  }

  protected override instantiate(): void {
    if (this.body) return;
    const publish = (getters: Getter[]): void =>
      void (this.locals = new Map(this.translation.locals.map((name, at) => [name, getters[at]])));
    this.body = this.factory(
      publish,
      this.dependencies.map(({ namespace }) => namespace),
      this.host.meta(),
      this.host.dynamicImport,
    );
    void this.body.next();
  }

  protected override check(): void {
    for (const wanted of [...this.translation.imports, ...this.reexports.values()]) {
      if (this.imported(wanted, new Set())) continue;
      const specifier = this.translation.requests[wanted.request]?.specifier;
      throw new SyntaxError(
        `The requested module '${specifier}' does not provide an export named '${wanted.name}', which ${this.url} imports`,
      );
    }
  }

  protected run(): Promise<unknown> | undefined {
    const step = this.body?.next();
    return this.isAsync ? (step as Promise<unknown>) : undefined;
  }

  private imported({ request, name }: Imported, seen: Set<string>): Getter | undefined {
    const dependency = this.dependency(request);
    return name === undefined ? () => dependency.namespace : dependency.getter(name, seen);
  }

  private dependency(request: number): ModuleRecord {
    return this.dependencies[request] as ModuleRecord;
  }
}
