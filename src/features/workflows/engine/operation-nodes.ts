import { v5 } from 'uuid';
import { DeskhandError } from '@/base/errors';
import { clip } from '@/base/text';
import { ApprovalNeeded } from '@/core/operations/approval';
import { parseArguments } from '@/core/operations/call-request';
import { invoke } from '@/core/operations/invoke';
import type { Result } from '@/core/operations/operation';
import { badEach, MAX_ITEMS } from '@/features/workflows/check';
import type { NodeOf } from '@/features/workflows/contract';
import { evaluate, fill, fillText, toData } from '@/features/workflows/expressions';
import { fitted, inputSchemaOf } from '@/features/workflows/operation-input';
import type { Attempt } from './attempt';

interface Work {
  name: string;
  inputs: unknown[];
  env?: Record<string, string>;
  /** The node's output, from those of its calls. It may throw, and then the last call's effects are not stored. */
  outputOf: (results: Output[]) => unknown;
}

interface Output {
  text: string;
  value: unknown;
}

/** Runs calls in order under the user's policy. Each one's result is stored together with its effects. */
async function runCalls(attempt: Attempt, { name, inputs, env, outputOf }: Work): Promise<void> {
  const { runtime, run, signal } = attempt;
  if (inputs.length === 0) return attempt.finish(outputOf([]));
  for (let state = await attempt.stored(); state.status !== 'done'; state = await attempt.stored()) {
    if (state.question) {
      await attempt.until(async () => !(await attempt.stored()).question);
      continue;
    }
    if (state.started) {
      throw new DeskhandError(
        'outcome_unknown',
        'Outcome unknown: this call was interrupted, and may or may not have had its effect.',
      );
    }
    const earlier = (state.items ?? []) as Output[];
    const onResult = ({ text, value }: Result<unknown>): Promise<void> => {
      const items = [...earlier, { text, value: toData(value) }];
      return items.length < inputs.length
        ? attempt.update({ items, started: false, effects: undefined })
        : attempt.finish(outputOf(items));
    };
    try {
      await invoke(runtime, {
        id: v5(String(earlier.length), String(state.token)),
        name,
        input: inputs[earlier.length],
        caller: { kind: 'workflow', chatId: run.id },
        env,
        signal,
        approved: state.approved,
        granted: state.granted,
        onStart: () => attempt.update({ started: true }),
        effects: {
          read: async () => (await attempt.stored()).effects ?? [],
          write: (effects) => attempt.update({ effects }),
        },
        onResult,
      });
    } catch (error) {
      if (!(error instanceof ApprovalNeeded)) throw error;
      const { asks } = error;
      const asked = asks
        ? { name: asks.name, inputs: [asks.input], asks }
        : { name, inputs: inputs.slice(earlier.length) };
      await attempt.update({ status: 'waiting', started: false, question: { kind: 'approval', ...asked } });
    }
  }
}

export async function runOperation(node: NodeOf<'operation'>, attempt: Attempt): Promise<void> {
  const { scope } = attempt;
  const items = node.each.trim() ? evaluate(node.each, scope) : undefined;
  if (items !== undefined && (!Array.isArray(items) || items.length > MAX_ITEMS)) throw badEach(node.each);
  const operation = attempt.runtime.catalogue.get(node.name);
  const schema = operation ? inputSchemaOf(operation) : {};
  const scopes = items ? items.map((item: unknown) => ({ ...scope, item })) : [scope];
  const inputs = scopes.map((own) => fitted(fill(node.input, own), schema));
  await attempt.update({ input: items ? inputs : inputs[0] });
  await runCalls(attempt, {
    name: node.name,
    inputs,
    outputOf: (results) => (items ? { items: results } : results[0]),
  });
}

export async function runScript(node: NodeOf<'script'>, attempt: Attempt): Promise<void> {
  const env = Object.fromEntries(
    Object.entries(node.env).map(([name, template]) => [name, fillText(template, attempt.scope)]),
  );
  await attempt.update({ input: env });
  const timeout = Math.min(node.timeoutSeconds || 600, 600);
  await runCalls(attempt, {
    name: node.language === 'bash' ? 'run_command' : 'run_python',
    inputs: [node.language === 'bash' ? { command: node.code, timeout } : { code: node.code, timeout }],
    env,
    outputOf([result]) {
      const { exitCode, output } = Object(result?.value) as { exitCode: number | null; output: string };
      const cause = clip(result?.text ?? '', 2000);
      if (exitCode !== 0) throw new DeskhandError('script_failed', `The script failed: ${cause}`, { cause });
      return { text: output.trimEnd(), json: output.trim() ? parseArguments(output) : null };
    },
  });
}
