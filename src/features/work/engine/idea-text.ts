import { DIMENSIONS, type Idea, type Verdict } from '@/features/work/contract';
import { verdictOf } from '@/features/work/links';
import type { Db } from '@/store/db';

export function describeVerdict({ recommendation, scores, summary }: Verdict): string {
  const marks = DIMENSIONS.map((dimension) => `${dimension} ${scores[dimension]}`).join(', ');
  return `Evaluation: ${recommendation}. Scores out of 10: ${marks}.\n${summary}`;
}

/** An idea with its latest verdict, for a model. */
export async function describeIdea(db: Db, idea: Idea): Promise<string> {
  const verdict = await verdictOf(db, idea.id);
  return [idea.title, idea.description, verdict && describeVerdict(verdict)].filter(Boolean).join('\n\n');
}
