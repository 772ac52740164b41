import { DeskhandError, fromFailure } from '@/base/errors';
import { askModel, type Answer, type ModelAccess, type Question } from './ask';

/** For a feature that has no use for part of an answer: one that is stopped, cut or empty throws. */
export async function askWhole(access: ModelAccess, question: Omit<Question, 'purpose'>): Promise<Answer> {
  const answer = await askModel(access, { ...question, purpose: 'feature' });
  question.signal?.throwIfAborted();
  if (answer.failure) throw fromFailure(answer.failure);
  if (answer.ending !== 'complete') throw new DeskhandError('model_cut', 'The answer broke off.');
  if (!answer.text.trim()) throw new DeskhandError('model_empty', 'The model sent an empty answer.');
  return answer;
}
