import { expect, type Tab } from '../../support/app';
import { call, say, type ModelServer } from '../../support/model-server';

/** A real model takes a while to write its next call. */
export const THINKING_MS = 1000;

let turn = 0;

/** Has the model make one call. Returns its result, and the time that the app's own audit gives it. */
export async function timedCall(tab: Tab, model: ModelServer, name: string, input: object) {
  const answer = `Done ${++turn}.`;
  model.will(call(name, input), say(answer));
  await tab.send('Go');
  await expect(tab.log).toContainText(answer, { timeout: 1_800_000 });
  await tab.answered(answer);
  const calls = (await tab.rows('audit')).filter(({ caller }) => caller.kind === 'agent');
  const { durationMs, outcome, failure } = calls.toSorted((a, b) => a.startedAt - b.startedAt).at(-1);
  expect(outcome, failure?.message).toMatch(/^(ok|drafted)$/);
  return { ms: durationMs as number, text: model.results().at(-1) ?? '' };
}
