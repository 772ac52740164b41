import { z } from 'zod';
import { parseArguments } from '@/core/operations/call-request';
import { DIMENSIONS, meanScore, RECOMMENDATIONS, SIDES, type Verdict } from '@/features/work/contract';
import { titleInput } from './records';

const MIN_MEAN_TO_PURSUE = 5;
const MAX_MEAN_TO_DROP = 7;

export const VERDICT_PROMPT = `You judge a debate about an idea. Weigh both cases, and answer with one JSON object and nothing else. Its keys:

- "summary": your verdict and its reasons, in a few sentences, in the idea's language.
- "winner": the stronger case: "for", "against" or "even".
- "scores": an object with a number from 1 (worst) to 10 (best) for each of "value" (to its users), "feasibility", "novelty", "ease" (little effort) and "safety" (little risk).
- "recommendation": "pursue", "refine" or "drop". It must follow from the winner and the scores.
- "first_tasks": up to 5 short task titles to start with, in the idea's language.`;

function word<const Words extends readonly [string, ...string[]]>(words: Words): z.ZodType<Words[number]> {
  return z.string().trim().toLowerCase().pipe(z.enum(words));
}

const score = z.union([z.number(), z.string()]).pipe(z.coerce.number<string | number>().min(1).max(10));

const answer = z.object({
  summary: z.string().trim().min(1).max(10_000),
  winner: word(SIDES),
  scores: z.object({
    value: score,
    feasibility: score,
    novelty: score,
    ease: score,
    safety: score,
  } satisfies Record<(typeof DIMENSIONS)[number], unknown>),
  recommendation: word(RECOMMENDATIONS),
  first_tasks: z.array(titleInput).max(20).default([]),
});

function contradictionIn(verdict: Verdict): string | null {
  const { winner, recommendation } = verdict;
  const mean = meanScore(verdict);
  if (
    (recommendation === 'pursue' && winner === 'against') ||
    (recommendation === 'drop' && winner === 'for')
  ) {
    return `You found the case ${winner} stronger, yet recommend "${recommendation}".`;
  }
  if (
    (recommendation === 'pursue' && mean < MIN_MEAN_TO_PURSUE) ||
    (recommendation === 'drop' && mean > MAX_MEAN_TO_DROP)
  ) {
    return `Your scores average ${mean.toFixed(1)} of 10, yet you recommend "${recommendation}".`;
  }
  return null;
}

/** The verdict in a reply, or what is wrong with it. No value is ever filled in or corrected. */
export function readVerdict(text: string): { verdict: Verdict } | { fault: string } {
  // Models put a fence or a sentence around the object.
  const object = /\{.*\}/s.exec(text)?.[0];
  const json = object && parseArguments(object);
  if (!json) return { fault: 'The answer holds no valid JSON object.' };
  const parsed = answer.safeParse(json);
  if (!parsed.success) return { fault: z.prettifyError(parsed.error) };
  const { first_tasks: firstTasks, ...rest } = parsed.data;
  const verdict = { ...rest, firstTasks };
  const fault = contradictionIn(verdict);
  return fault ? { fault } : { verdict };
}
