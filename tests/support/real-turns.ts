import { expect, type Tab } from './app';

/** A model on two cores reads the prompt for a good while. */
const patiently = expect.configure({ timeout: 1_200_000 });

/** Waits until the run has had every message and rests, and fails at once if it rests on an error. */
async function rested(tab: Tab, before: number) {
  const stateOf = async () => {
    const [[run], inbox, entries] = [
      await tab.rows('runs'),
      await tab.rows('inbox'),
      await tab.rows('entries'),
    ];
    const hasBegun = run?.state.status === 'failed' || (inbox.length === 0 && entries.length > before);
    return hasBegun && run.state.status !== 'running' ? run.state : undefined;
  };
  await patiently.poll(stateOf, { intervals: [1000] }).toBeDefined();
  const state = await stateOf();
  expect(state, await tab.log.innerText()).toMatchObject({ status: expect.stringMatching(/idle|waiting/) });
  return state.status;
}

/** Sends a message to a real model. Returns whether the run then waits for an approval. */
export async function ask(tab: Tab, text: string) {
  const before = (await tab.rows('entries')).length;
  await tab.send(text);
  return (await rested(tab, before)) === 'waiting';
}

export async function approve(tab: Tab) {
  const before = (await tab.rows('entries')).length;
  await tab.button('Approve').click();
  await rested(tab, before);
}

export const lastAnswer = (tab: Tab) => tab.log.getByRole('article', { name: 'Agent' }).last();
