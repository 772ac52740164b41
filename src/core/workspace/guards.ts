import escapeRegExp from 'escape-string-regexp';
import ignore, { type Ignore } from 'ignore';
import { segmentsOf } from '@/base/paths';

/** Starts the name of each device's directory in a mirror. The name hides it, wherever it lies. */
export const MIRROR_PREFIX = 'deskhand-mirror-';

/** Files that some program runs, or that an agent obeys, without the user opening them. */
const SENSITIVE = `
.husky
.githooks
.pre-commit-config.yaml
lefthook.y*ml
.lefthook*
.github
.gitea
.forgejo
.gitlab-ci.yml
.circleci
.buildkite
.ci
.travis.yml
azure-pipelines.yml
bitbucket-pipelines.yml
Jenkinsfile
.vscode
.idea
.zed
.devcontainer
*.code-workspace
.gitmodules
.gitattributes
package.json
.yarnrc*
.pnpmfile.cjs
mise.toml
.mise.toml
.bashrc
.bash_profile
.zshrc
.profile
AGENTS.md
CLAUDE.md
GEMINI.md
SKILL.md
.agents
.claude
.codex
.pi
.cursor
.cursorrules
.mcp.json
`;

/** File systems differ in which spellings name one file, so every spelling is matched as the same. */
function fold(text: string): string {
  if (!/[^ -~]/.test(text)) return text.toLowerCase();
  return text
    .normalize('NFKC')
    .replace(/\p{Cf}/gu, '')
    .toLowerCase();
}

export type PathTest = (path: string) => boolean;

/** A walk asks about every path, again and again. */
const MAX_REMEMBERED = 200_000;

export function remembered(test: PathTest): PathTest {
  const answers = new Map<string, boolean>();
  return (path) => {
    // A walk goes round in order, so dropping only the oldest answers would save nothing.
    if (answers.size >= MAX_REMEMBERED) answers.clear();
    let answer = answers.get(path);
    if (answer === undefined) answers.set(path, (answer = test(path)));
    return answer;
  };
}

/** Finds a text in every path that one of the patterns can match. Most paths have none, and need no closer look. */
function sieveOf(patterns: string): RegExp {
  const lines = patterns.split(/\r?\n/).filter((line) => line.trim() && !/^[!#]/.test(line));
  const texts = lines.map((line) => {
    const runs = line.replace(/[[\\].*/s, '').split(/[*?/\s]/);
    return escapeRegExp(runs.reduce((longest, run) => (run.length > longest.length ? run : longest)));
  });
  return new RegExp(texts.join('|'), 'i');
}

/** Tests paths against patterns in the syntax of .gitignore. */
export function matcher(patterns: string, skippedSegments = 0): PathTest {
  const compile = (): Ignore => ignore({ allowRelativePaths: true }).add(fold(patterns));
  let [rules, asked] = [compile(), 0];
  const sieve = sieveOf(fold(patterns));
  return (path) => {
    const folded = fold(path);
    if (!sieve.test(folded)) return false;
    // The library keeps every answer, without a bound.
    if (++asked % MAX_REMEMBERED === 0) rules = compile();
    const relative = segmentsOf(folded).slice(skippedSegments).join('/');
    // Tested both as a file and as a directory, so that the answer needs no look at the disk.
    return relative !== '' && (rules.ignores(relative) || rules.ignores(`${relative}/`));
  };
}

export const isSensitive = matcher(SENSITIVE);

export const isInGitDirectory = remembered(matcher('.git'));
