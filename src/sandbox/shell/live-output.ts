import { Bash } from 'just-bash/browser';
import { ERRORS, TERMINAL } from './files';

type Plugin = Parameters<Bash['registerTransformPlugin']>[0];
type Statement = Parameters<Plugin['transform']>[0]['ast']['statements'][number];
type Command = Statement['pipelines'][number]['commands'][number];
type Simple = Extract<Command, { type: 'SimpleCommand' }>;

/** Set for a program whose output goes nowhere but to the card, so that it may print as it runs. */
export const LIVE = 'DESKHAND_LIVE';

function nameOf({ name }: Simple): string | undefined {
  const [part] = name?.parts ?? [];
  return part?.type === 'Literal' ? part.value : undefined;
}

function bodiesOf(command: Command): Statement[] {
  if (command.type === 'If')
    return [...command.clauses.flatMap(({ body }) => body), ...(command.elseBody ?? [])];
  if (command.type === 'Case') return command.items.flatMap(({ body }) => body);
  return 'body' in command && Array.isArray(command.body) ? command.body : [];
}

/**
 * just-bash returns a script's output only at its end. This points each command whose output would end
 * up there at the terminal instead, ahead of its own redirections, which therefore still win.
 */
export function liveOutput(source: string, isProgram: (name: string) => boolean): Plugin {
  const template = new Bash().transform(`${LIVE}=1 : >>${TERMINAL} 2>>${ERRORS}`).ast.statements[0]
    ?.pipelines[0]?.commands[0] as Simple;

  function redirect(statements: Statement[]): void {
    for (const { commands } of statements.flatMap(({ pipelines }) => pipelines)) {
      const last = commands.at(-1);
      if (!last) continue;
      const unredirected = last.redirections.every(({ operator }) => operator.startsWith('<'));
      if (last.type !== 'SimpleCommand') {
        if (unredirected) redirect(bodiesOf(last));
      } else if (last.name) {
        if (unredirected && isProgram(nameOf(last) ?? '')) last.assignments.push(...template.assignments);
        last.redirections.unshift(...template.redirections);
      }
      for (const earlier of commands.slice(0, -1)) {
        if (earlier.type === 'SimpleCommand' && !source.includes('|&'))
          earlier.redirections.unshift(...template.redirections.slice(1));
      }
    }
  }

  // `exec` redirects the commands after it. Scripts that this one starts have their output captured.
  let wanted = !/(^|[\s;&|(])exec\s/.test(source);
  return {
    name: 'live-output',
    transform({ ast }) {
      if (wanted) redirect(ast.statements);
      wanted = false;
      return { ast };
    },
  };
}
