import type { Context } from '@/core/operations/operation';
import type { Workspace } from '@/core/workspace/workspace';
import { hasPassed } from '@/features/checks/contract';
import type { CommandWatch } from '@/features/commands/contract';
import { readCommandLine, type CommandLine, type Step } from './command-line';
import { manifestIn } from './manifests';
import { NOTHING_FOUND, outcomeOf } from './outcome';
import { recordRun } from './runs';
import { setupOfChat } from './setup';

/** Reading an old log with `cat` is no test run. */
const RUNS_PROGRAMS =
  /(^|[\s;&|(])(\S*\/\S+\.sh|(\S*\/)?(npm|npx|pnpm|yarn|node|make|(ba)?sh|python3?|pytest|mocha|jest|vitest|tsc|eslint|prettier))(\s|[;&|)]|$)/;
const MAX_CHECK_LENGTH = 2000;

/** A package's script as the commands that it stands for, so that running those counts as well. */
async function spelledOut(steps: Step[], workspace: Workspace, depth = 0): Promise<string[]> {
  const root = workspace.workingDirectory ?? '';
  const parts = steps.map(async ({ directory, command }) => {
    const name = /^npm run (\S+)$/.exec(command)?.[1];
    const same = [`${directory}\n${command}`];
    if (!name || depth > 3 || directory.split('/').includes('..')) return same;
    const { scripts } = await manifestIn(workspace, directory ? `${root}/${directory}` : root);
    const body = [`pre${name}`, name, `post${name}`].flatMap((one) => scripts[one] ?? []).join(' && ');
    const line = scripts[name] ? readCommandLine(body, root) : undefined;
    if (!line || line.isPiped || line.steps.some((step) => step.directory)) return same;
    const inner = line.steps.map((step) => ({ ...step, directory }));
    return spelledOut(inner, workspace, depth + 1);
  });
  return (await Promise.all(parts)).flat();
}

/** The checks that `line` runs in full. None if it runs anything else too, which could change what they see. */
async function checksIn(line: CommandLine, commands: string[], workspace: Workspace): Promise<string[]> {
  const ran = await spelledOut(line.steps, workspace);
  const found: [string, string[]][] = [];
  for (const command of commands) {
    const check = readCommandLine(command, workspace.workingDirectory ?? '');
    const steps = check && !check.isPiped ? await spelledOut(check.steps, workspace) : [];
    if (steps.length > 0 && steps.every((step) => ran.includes(step))) found.push([command, steps]);
  }
  return ran.every((step) => found.some(([, steps]) => steps.includes(step)))
    ? found.map(([command]) => command)
    : [];
}

/** Gives a command's card its outcome, and counts the command as a run of the checks that it is. */
export async function watchCommand(source: string, context: Context): Promise<CommandWatch> {
  const workspace = await context.workspace();
  const root = workspace.workingDirectory;
  const runsPrograms = RUNS_PROGRAMS.test(source);
  const mayBeCheck = root !== null && source.length <= MAX_CHECK_LENGTH;
  const line = mayBeCheck ? readCommandLine(source, root) : undefined;
  // A proposed check always runs a program, so most commands cost no look at the manifests.
  const isWorthLooking = mayBeCheck && (runsPrograms || (await context.db.checkLists.count()) > 0);
  const commands = (isWorthLooking && (await setupOfChat(context, workspace))?.commands) || [];
  const exact = commands.filter((command) => command === source.trim());
  const checks = [...new Set([...exact, ...(line ? await checksIn(line, commands, workspace) : [])])];
  return {
    looksBehindPipe: (runsPrograms || checks.length > 0) && line?.isPiped === true,
    async onEnd(ended) {
      const read = runsPrograms || checks.length > 0 ? outcomeOf(ended, context.secrets) : undefined;
      // `head` closes the pipe, and so can end a run that would have passed.
      const isCutOff = line?.isPiped && /\|\s*head\b/.test(source) && ended.exitCode !== 0;
      if (isCutOff && !read?.failed && !read?.errors) return {};
      if (checks.length === 0) return { outcome: read };
      const bare = { ...NOTHING_FOUND, exitCode: ended.exitCode };
      const outcome = read ?? bare;
      // Of several checks in one command, nothing tells whose counts or whose failure these are.
      if (checks.length === 1 || hasPassed(outcome))
        await recordRun(context, ended, new Map(checks.map((one, at) => [one, at === 0 ? outcome : bare])));
      return { outcome };
    },
  };
}
