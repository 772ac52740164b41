/** Node's own options, up to the script's name. */
export interface CommandLine {
  /** By long name. One without a value holds an empty string. */
  options: Map<string, string[]>;
  execArgv: string[];
  operands: string[];
}

const SHORT: Record<string, string> = {
  '-e': '--eval',
  '-p': '--print',
  '-pe': '--print',
  '-r': '--require',
  '-c': '--check',
  '-v': '--version',
  '-C': '--conditions',
};
const VALUED =
  /^--(eval|print|require|import|conditions|input-type|env-file(-if-exists)?|loader|experimental-loader|disable-warning|test-(name-pattern|skip-pattern|reporter|reporter-destination|concurrency|timeout))$/;
const PLAIN =
  /^--(check|version|no-warnings|no-deprecation|experimental-vm-modules|test|test-only|test-force-exit)$/;
/** They tune V8 or Node's reports, or turn on what is always on here. No program's result depends on them. */
const WITHOUT_EFFECT =
  /^--(max[-_](old|semi)[-_]space[-_]size|stack[-_](size|trace[-_]limit)|trace-\w[\w-]*|enable-source-maps|harmony$|pending-deprecation|no-experimental-(require-module|strip-types|webstorage)|experimental-(strip-types|transform-types|import-meta-resolve|json-modules|modules|require-module|detect-module|worker|fetch)|unhandled-rejections(?==(strict|throw)$))/;

export function parseCommandLine(args: string[], fromEnvironment = ''): CommandLine {
  const options = new Map<string, string[]>();
  function take(rest: string[]): string[] {
    while (rest[0]?.startsWith('-') && rest[0] !== '-') {
      const arg = rest.shift() as string;
      if (arg === '--') break;
      if (WITHOUT_EFFECT.test(arg)) continue;
      const [, written = '', attached] = /^([^=]*)(?:=(.*))?$/s.exec(arg) ?? [];
      const name = SHORT[written] ?? written;
      if (!VALUED.test(name) && !PLAIN.test(name))
        throw new Error(`${written} is not supported in Deskhand's sandbox.`);
      if (name === '--print' && rest[0] === '-e') rest.shift();
      const value = VALUED.test(name) ? (attached ?? rest.shift()) : '';
      if (value === undefined) throw new Error(`${written} requires an argument`);
      options.set(name, [...(options.get(name) ?? []), value]);
    }
    return rest;
  }
  take([...fromEnvironment.matchAll(/(?:"[^"]*"|\S)+/g)].map(([word]) => word.replaceAll('"', '')));
  const operands = take([...args]);
  return {
    options,
    operands,
    execArgv: args.slice(0, args.length - operands.length).filter((arg) => arg !== '--'),
  };
}
