import { gzip, tar, unzip, zip } from './commands/archives';
import { awk } from './commands/awk';
import { base64, checksum, file, od, strings, tr, xxd } from './commands/bytes';
import { chmod, cp, ln, mkdir, mktemp, mv, rm, rmdir, touch, unlink } from './commands/changing';
import { column, cut, expand, fold, nl, paste, wc } from './commands/columns';
import { cat, ends, less, rev, split, tac, tee } from './commands/copying';
import { curl } from './commands/curl';
import { date } from './commands/date';
import { cmp, diff } from './commands/diff';
import { find } from './commands/find';
import { grep } from './commands/grep';
import { jq } from './commands/jq';
import { du, ls, stat, tree } from './commands/listing';
import { make } from './commands/make';
import { basename, dirname, readlink, realpath } from './commands/names';
import { expr, seq, yes } from './commands/numbers';
import { patch } from './commands/patch';
import { rg } from './commands/rg';
import { sed } from './commands/sed';
import { comm, join, sort, uniq } from './commands/sort';
import { env, nohup, printenv, sleep, timeout, which, xargs } from './commands/starting';
import { git } from './git-command';
import { bash } from './language/bash';
import { BUILTINS } from './language/builtins';
import type { Builtin } from './language/state';
import { PACKAGE_MANAGERS } from './package-managers';
import { parseOptions, type Program } from './program';
import { PYTHON_TOOLS } from './python-tools';

const started: Program = (process) => process.start([process.name, ...process.args]);

/** A command that prints one fixed line, and takes only these options. */
const saying =
  (text: string, spec = ''): Program =>
  async ({ args, stdout }) => (parseOptions(args, spec), stdout(text), 0);

/** What `/usr/bin` holds. */
export const PROGRAMS: Record<string, Builtin> = {
  ...Object.fromEntries(
    Object.entries(BUILTINS).filter(([name]) => /^(echo|printf|test|\[|true|false|pwd|kill)$/.test(name)),
  ),
  bash,
  sh: bash,
  env,
  nohup,
  printenv,
  sleep,
  timeout,
  which,
  xargs,
  make,
  grep,
  egrep: grep,
  fgrep: grep,
  rg,
  sed,
  awk,
  gawk: awk,
  jq,
  find,
  diff,
  cmp,
  patch,
  cat,
  less,
  head: ends,
  tail: ends,
  tee,
  tac,
  rev,
  split,
  sort,
  uniq,
  comm,
  join,
  wc,
  cut,
  paste,
  nl,
  column,
  expand,
  fold,
  tr,
  ls,
  tree,
  du,
  stat,
  file,
  basename,
  dirname,
  readlink,
  realpath,
  cp,
  mv,
  rm,
  mkdir,
  rmdir,
  unlink,
  touch,
  mktemp,
  chmod,
  ln,
  base64,
  od,
  xxd,
  strings,
  md5sum: checksum,
  sha1sum: checksum,
  sha256sum: checksum,
  sha512sum: checksum,
  shasum: checksum,
  gzip,
  gunzip: gzip,
  zcat: gzip,
  zip,
  unzip,
  tar,
  curl,
  date,
  seq,
  expr,
  yes,
  uname: saying('Linux\n', 's'),
  whoami: saying('user\n'),
  hostname: saying('localhost\n'),
  nproc: saying(`${globalThis.navigator?.hardwareConcurrency ?? 1}\n`),
  clear: saying(''),
  git,
  node: started,
  ...PACKAGE_MANAGERS,
  python: started,
  python3: started,
  ...PYTHON_TOOLS,
};

const INSTEAD: [missing: RegExp, advice: string][] = [
  [/^(tsc|eslint|prettier|mocha|jest|vitest)$/, "Run the project's own copy through `npx`."],
  [/^(bun|deno|tsx|ts-node)$/, '`node file.ts` runs TypeScript.'],
  [/^(wget|ssh|scp|ping|nc)$/, "The sandbox has no network. `curl` reaches the chat's servers."],
  [/^(bc|dc|shuf|numfmt|iconv|dd|truncate|perl|yq)$/, 'Use `python`, `node` or `awk`.'],
  [/^hexdump$/, 'Use `xxd` or `od`.'],
  [/^conda$/, 'Use `pip install`, and `python -m <module>`.'],
];

export function adviceOn(name: string): string {
  const advice = INSTEAD.find(([missing]) => missing.test(name))?.[1];
  return `${advice ? `${advice} ` : ''}This shell runs in the browser, and has these commands: ${Object.keys(PROGRAMS).sort().join(' ')}`;
}
