import type { Status } from '@/sandbox/kernel/calls';
import type { Running } from '@/sandbox/process/connect';
import { registerBuiltins } from './builtins/all';
import type { Forked } from './builtins/child-process';
import { pathCalls } from './builtins/fs/calls';
import { readRest } from './builtins/fs/descriptors';
import { process, startProcess, writeTo } from './builtins/process';
import { runTestFiles } from './builtins/test/files';
import { util } from './builtins/util';
import { becomeThread, type Threaded } from './builtins/worker-threads';
import { parseCommandLine, type CommandLine } from './command-line';
import { unavailable } from './errors';
import { becomeNode } from './globals';
import { hooks, later, program } from './loop';
import { Module, requireOf } from './modules/commonjs';
import { importFrom, runModule } from './modules/esm';
import { builtin, builtinNames } from './modules/registry';
import { extraConditions, resolveFile, withStandIn } from './modules/resolve';
import { isModule, textAt, withoutTypes } from './modules/sources';
import { evaluate } from './modules/stack';
import { DYNAMIC_IMPORT, hasModuleSyntax, located, translate, withDynamicImport } from './modules/translate';
import { attach, EXEC_PATH, self, whole } from './system';

/** They teach Node TypeScript, which it knows here. */
const TYPESCRIPT_LOADERS = /^(tsx|ts-node|@swc-node\/register|esbuild-register)(\/|$)/;

function compiles(source: string): SyntaxError | undefined {
  try {
    return void evaluate(Module.wrap(source.replace(/^#!/, '//')), '');
  } catch (error) {
    return error as SyntaxError;
  }
}

function runSource(text: string, name: string, { options }: CommandLine): unknown {
  const file = whole(name);
  const type = options.get('--input-type')?.at(-1);
  const isScript = (source: string): boolean => !compiles(source);
  const source = isScript(text) || hasModuleSyntax(text) ? text : withoutTypes(text, `${file}.ts`);
  const module = Module.at(file);
  for (const one of builtinNames().filter(
    (other) =>
      /^[a-z_]+$/.test(other) && !other.startsWith('_') && (other === 'crypto' || !(other in globalThis)),
  )) {
    const set = (value: unknown): void =>
      void Object.defineProperty(globalThis, one, { value, writable: true, configurable: true });
    Object.defineProperty(globalThis, one, { get: () => builtin(one), set, configurable: true });
  }
  const scope = {
    module,
    exports: module.exports,
    require: requireOf(module),
    __filename: name,
    __dirname: '.',
    [DYNAMIC_IMPORT]: importFrom(file),
  };
  Object.assign(globalThis, scope);
  // Unlike in Node, such a line may use `require` beside `import` or `await`.
  if (type ? type.startsWith('module') : !isScript(source)) return runModule(file, source);
  const value = evaluate(withDynamicImport(source), name);
  return options.has('--print') ? console.log(value) : undefined;
}

function runFile(name: string, isCheck: boolean): unknown {
  if (name.startsWith('data:')) return importFrom(whole('[eval]'))(name);
  const found = resolveFile(whole(name), {
    syntax: 'require',
    from: whole('[main]'),
    endings: Object.keys(Module._extensions),
  });
  const file = found && withStandIn(found);
  if (!file) return Module._load(whole(name));
  if (isCheck) {
    const source = withoutTypes(textAt(file), file);
    const error = isModule(file) ? void translate(source, file) : compiles(source);
    if (error) throw located(error, source, file);
    return undefined;
  }
  const isScript =
    file.endsWith('.json') ||
    (!isModule(file) &&
      !(
        /\bawait\b/.test(textAt(file)) &&
        !file.endsWith('.cjs') &&
        compiles(withoutTypes(textAt(file), file))
      ));
  return isScript ? void Module._load(file, null, true) : runModule(file);
}

function loadEnvironment(path: string): void {
  for (const [name, value] of Object.entries(util.parseEnv(pathCalls.readFile(path, 'utf8') as string)))
    process.env[name] ??= value;
}

function start(line: CommandLine): unknown {
  const { options, operands } = line;
  const all = (name: string): string[] =>
    (options.get(name) ?? []).filter((value) => !TYPESCRIPT_LOADERS.test(value));
  const [source] = [...(options.get('--eval') ?? []), ...(options.get('--print') ?? [])];
  const [first = '-', ...rest] = operands;
  const isFile = source === undefined && first !== '-';
  process.argv = [EXEC_PATH, ...(isFile && !options.has('--test') ? [whole(first), ...rest] : operands)];
  if (options.has('--version')) return writeTo(1, `${process.version}\n`);
  if ([...all('--loader'), ...all('--experimental-loader')].length > 0) throw unavailable('--loader');
  if (options.has('--test')) return runTestFiles(line);
  all('--env-file').forEach(loadEnvironment);
  all('--env-file-if-exists')
    .filter((path) => pathCalls.stat(path, { throwIfNoEntry: false }))
    .forEach(loadEnvironment);
  for (const name of all('--require')) Module.at(whole('[preload]')).require(name);
  const main = (): unknown =>
    isFile
      ? runFile(first, options.has('--check'))
      : runSource(source ?? readRest(0).toString(), source === undefined ? '[stdin]' : '[eval]', line);
  const imports = all('--import');
  if (imports.length === 0) return main();
  return imports
    .reduce(
      (before: Promise<unknown>, name) => before.then(() => importFrom(whole('[preload]'))(name)),
      Promise.resolve(),
    )
    .then(main);
}

/** The process ends itself, when its event loop has nothing left to wait for. */
export function runNode(running: Running): Promise<Status> {
  attach(running);
  let line = parseCommandLine(self.argv.slice(1), self.env.NODE_OPTIONS);
  // tsx takes Node's own command line, and only adds TypeScript.
  if (/node_modules\/(\.bin\/tsx|tsx\/dist\/cli\.mjs)$/.test(line.operands[0] ?? ''))
    line = parseCommandLine(line.operands.slice(1), self.env.NODE_OPTIONS);
  const detail = self.detail as Forked | Threaded | undefined;
  extraConditions.push(...(line.options.get('--conditions') ?? []));
  Object.assign(
    process,
    { execArgv: line.execArgv, loadEnvFile: (path = '.env') => loadEnvironment(path) },
    line.options.has('--no-deprecation') && { noDeprecation: true },
  );
  registerBuiltins(line);
  startProcess(detail?.kind === 'fork' ? detail : undefined);
  becomeNode();
  Module._initPaths();
  if (detail?.kind === 'thread') becomeThread(detail);
  later(() => {
    const pending = start(line);
    if (!(pending instanceof Promise)) return;
    program.loading = pending.finally(() => (program.loading = undefined)).catch(hooks.onError);
  });
  return new Promise(() => {});
}
