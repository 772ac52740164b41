const PIPE =
  /\s*\|&?\s*(?:tail|head|cat|tee|grep|rg|sed|awk|cut|sort|uniq|wc)\b(?:[^;&|\n'"`$#<\\]|'[^'\n]*'|"[^"\n`$]*")*$/;
const REDIRECTION = /\s+(?:2>&1|(?:&|[12])?>>?\s*(?:\/dev\/null|\/tmp\/[\w./-]+))(?=\s|$)/g;
/** They change how a run is shown, and not what runs. */
const VARIABLES = /^(?:(?:CI|NO_COLOR|FORCE_COLOR)=\w+ )+/;
const OPTIONS =
  / (?:-[qv]+|--quiet|--silent|--verbose|--no-color|--no-header|--tb=\w+|--color=no|-r[a-zA-Z]+|--reporter[= ](?:dot|spec|verbose))(?= |$)/g;

/** One simple command, in the one spelling that all ways to write it share. */
export interface Step {
  /** From the working folder, without a slash at either end. */
  directory: string;
  command: string;
}

export interface CommandLine {
  steps: Step[];
  /** Its exit code is that of a filter such as `tail`. */
  isPiped: boolean;
}

function normalise(command: string): string {
  return command
    .replaceAll(REDIRECTION, '')
    .replaceAll(/\s+/g, ' ')
    .trim()
    .replace(VARIABLES, '')
    .replace(/^(npm|pnpm|yarn) -s /, '$1 ')
    .replace(/^(?:npx|(?:npm|pnpm|yarn) exec) |^(?:\.\/)?node_modules\/\.bin\//, '')
    .replaceAll(OPTIONS, (option, _at, whole: string) =>
      /^(?:grep|rg|diff|test) /.test(whole) ? option : '',
    )
    .replace(/ --$/, '')
    .replace(/^(?:npm|pnpm|yarn) (?:run(?:-script)? )?(\S+)/, (_all, script: string) =>
      script === 't' ? 'npm run test' : `npm run ${script}`,
    )
    .replace(/^python3 /, 'python ')
    .replace(/^python -m pytest\b/, 'pytest')
    .replace(/^vitest (?:run|--run)(?= |$)/, 'vitest');
}

/**
 * Reads commands joined by `&&`, with `cd` among them and filters after the last. Undefined for anything else, since
 * only then does one exit code speak for all of them.
 */
export function readCommandLine(source: string, root: string): CommandLine | undefined {
  let rest = source.trim();
  while (PIPE.test(rest) && !rest.replace(PIPE, '').endsWith('|')) rest = rest.replace(PIPE, '');
  const steps: Step[] = [];
  let directory = '';
  for (const part of rest.split('&&')) {
    if (/[;|&\n`#(]|\$\(|<</.test(part.replaceAll(REDIRECTION, '').replaceAll(/'[^']*'|"[^"$`]*"/g, '')))
      return undefined;
    const target = /^\s*cd\s+(['"]?)(.+?)\1\s*$/.exec(part)?.[2];
    if (target === undefined) {
      steps.push({ directory, command: normalise(part) });
      continue;
    }
    const isWhole = `${target}/`.startsWith(`${root}/`);
    if (target.startsWith('/') && !isWhole) return undefined;
    const names = (isWhole ? target.slice(root.length) : `${directory}/${target}`).split('/');
    directory = names.filter((name) => name && name !== '.').join('/');
  }
  return { steps, isPiped: rest !== source.trim() };
}
