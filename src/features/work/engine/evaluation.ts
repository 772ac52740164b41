import { liveQuery, type Subscription } from 'dexie';
import { DeskhandError, fromFailure, toFailure, type Failure } from '@/base/errors';
import type { Answer } from '@/core/models/ask';
import { askWhole } from '@/core/models/ask-whole';
import type { Message } from '@/core/models/model';
import { defineOperation, defineUserOperation, type Context } from '@/core/operations/operation';
import type { Evaluation, Idea, Verdict } from '@/features/work/contract';
import { evaluationsOf } from '@/features/work/links';
import { atomically } from '@/store/db';
import type { Store } from '@/store/store';
import { describeVerdict } from './idea-text';
import { idInput, live, sections } from './records';
import { readVerdict, VERDICT_PROMPT } from './verdict';

const VERDICT_ATTEMPTS = 3;

const STYLE = "Be concrete, invent no facts, and write under 250 words of Markdown in the idea's language.";
const FOR_PROMPT = `You are the advocate in a debate about an idea. Make the strongest honest case for it: who needs it, why now, and how it could be done. ${STYLE}`;
const AGAINST_PROMPT = `You are the critic in a debate about an idea. Answer the case for it point by point, then name the risks and costs that it left out. ${STYLE}`;

const CANCELLED: Failure = { code: 'evaluation_cancelled', message: 'The evaluation was cancelled.' };
const INTERRUPTED: Failure = { code: 'evaluation_interrupted', message: 'The evaluation was interrupted.' };

/** Changes an evaluation only while it runs, so that a late answer cannot undo a cancellation. */
async function advance({ db, now }: Store, id: string, changes: Partial<Evaluation>): Promise<void> {
  await db.evaluations.update(id, (evaluation) => {
    if (evaluation.state.status === 'running') Object.assign(evaluation, changes, { updatedAt: now() });
  });
}

async function debate(
  context: Context<'models'>,
  id: string,
  idea: Idea,
  signal: AbortSignal,
): Promise<Verdict> {
  const ask = (system: string, messages: Message[]): Promise<Answer> =>
    askWhole(context, { system, messages, chatId: context.caller.chatId, signal });
  const record: Record<string, string> = { 'The idea': `${idea.title}\n\n${idea.description}`.trim() };
  const soFar = (): Message[] => [{ role: 'user', text: sections(record) }];

  const caseFor = (record['The case for'] = (await ask(FOR_PROMPT, soFar())).text);
  await advance(context, id, { caseFor });
  const caseAgainst = (record['The case against'] = (await ask(AGAINST_PROMPT, soFar())).text);
  await advance(context, id, { caseAgainst });

  const messages = soFar();
  for (let attempt = 1; ; attempt++) {
    const { text, reasoning, replay, model } = await ask(VERDICT_PROMPT, messages);
    const read = readVerdict(text);
    if ('verdict' in read) {
      await advance(context, id, { state: { status: 'done', verdict: read.verdict, model } });
      return read.verdict;
    }
    if (attempt === VERDICT_ATTEMPTS) {
      throw new DeskhandError(
        'bad_verdict',
        `The model gave no sound verdict, so there are no scores. ${read.fault}`,
        {
          cause: read.fault,
        },
      );
    }
    messages.push(
      { role: 'assistant', text, reasoning, replay, model, calls: [] },
      {
        role: 'user',
        text: `${read.fault}\nThink again, and send the whole JSON object, consistent with itself.`,
      },
    );
  }
}

async function evaluate(context: Context<'models'>, id: string, ideaId: string): Promise<Verdict> {
  const { db, now } = context;
  const idea = await atomically(db, async () => {
    const stored = live(await db.ideas.get(ideaId), 'idea');
    if ((await evaluationsOf(db, ideaId)).some(({ state }) => state.status === 'running'))
      throw new DeskhandError('evaluation_running', 'This idea is being evaluated already.');
    const state = { status: 'running' } as const;
    await db.evaluations.add({
      id,
      ideaId,
      caseFor: '',
      caseAgainst: '',
      state,
      createdAt: now(),
      updatedAt: now(),
    });
    return stored;
  });
  const cancel = new AbortController();
  const watch = liveQuery(() => db.evaluations.get(id)).subscribe((evaluation) => {
    if (evaluation?.state.status !== 'running') cancel.abort();
  });
  const signal = AbortSignal.any([context.signal, cancel.signal]);
  try {
    return await debate(context, id, idea, signal);
  } catch (error) {
    const failure = signal.aborted ? CANCELLED : toFailure(error);
    await advance(context, id, { state: { status: 'failed', failure } });
    throw fromFailure(failure);
  } finally {
    watch.unsubscribe();
  }
}

const evaluateIdea = defineOperation({
  name: 'evaluate_idea',
  description: 'Evaluate an idea with the model: a case for, a case against, then a verdict with scores.',
  input: idInput,
  risk: 'external',
  needs: ['models'],
  repeatable: false,
  reach: 'extra',
  async run({ id: ideaId }, context) {
    const id = context.newId();
    const verdict = await context.withLock(`evaluation:${id}`, () => evaluate(context, id, ideaId));
    const text = sections({
      [`Idea ${ideaId}`]: describeVerdict(verdict),
      'Suggested first tasks': verdict.firstTasks,
    });
    return { text, value: verdict };
  },
});

const cancelEvaluation = defineUserOperation({
  name: 'cancel_evaluation',
  description: 'End the evaluation of an idea that is under way.',
  input: idInput,
  risk: 'record',
  atomic: true,
  async run({ id: ideaId }, context) {
    for (const { id } of await evaluationsOf(context.db, ideaId))
      await advance(context, id, { state: { status: 'failed', failure: CANCELLED } });
  },
});

/** An evaluation runs under its lock. One that is still running once the lock is free has lost its tab. */
export function watchEvaluations(store: Store, onError: (error: unknown) => void): Subscription {
  const close = (id: string): Promise<void> =>
    store.withLock(`evaluation:${id}`, () =>
      advance(store, id, { state: { status: 'failed', failure: INTERRUPTED } }),
    );
  return liveQuery(() =>
    store.db.evaluations.where('state.status').equals('running').primaryKeys(),
  ).subscribe({
    next: (ids) => ids.forEach((id) => void close(id).catch(onError)),
    error: onError,
  });
}

export const evaluationOperations = [evaluateIdea, cancelEvaluation] as const;
