/** Jest resolves modules with this native package, which is a port of enhanced-resolve. So the original stands in. */
import enhanced from 'enhanced-resolve';

type Options = Parameters<typeof enhanced.create.sync>[0] & object;
type Result = { path: string } | { error: string };

export class ResolverFactory {
  private readonly resolve: ReturnType<typeof enhanced.create.sync>;

  constructor(options: Options = {}) {
    const given = Object.entries(options).filter(
      ([name, value]) => value !== undefined && name !== 'tsconfig',
    );
    this.resolve = enhanced.create.sync({ conditionNames: [], ...Object.fromEntries(given) });
  }

  cloneWithOptions(options: Options): ResolverFactory {
    return new ResolverFactory(options);
  }

  /** The library forgets what it has read after four seconds. */
  clearCache(): void {}

  sync(directory: string, request: string): Result {
    try {
      const path = this.resolve(directory, request);
      return path ? { path: path.replaceAll('\0#', '#') } : { error: `Path is ignored ${request}` };
    } catch (error) {
      const { message } = error as Error;
      return { error: message.startsWith("Can't resolve") ? `Cannot find module '${request}'` : message };
    }
  }

  async async(directory: string, request: string): Promise<Result> {
    return this.sync(directory, request);
  }
}

export const sync = (directory: string, request: string): Result =>
  new ResolverFactory().sync(directory, request);
