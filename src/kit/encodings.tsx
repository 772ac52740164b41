import type { ReactElement } from 'react';
import { create } from 'zustand';
import { toFailure } from '@/base/errors';
import type { EncodingDialogProps as Question } from './encoding-dialog';
import { deferred } from './slots';

const EncodingDialog = deferred(async () => (await import('./encoding-dialog')).EncodingDialog);

const useQuestions = create<Question[]>(() => []);

/** Runs `work` with the encodings chosen so far, by file name, and again for each one that it turns out to need. */
export async function withEncodings<Value>(
  work: (chosen: Record<string, string>) => Promise<Value>,
  chosen: Record<string, string> = {},
): Promise<Value> {
  try {
    return await work(chosen);
  } catch (error) {
    const { code, details } = toFailure(error);
    if (code !== 'needs_encoding') throw error;
    const { name, sample } = details as Omit<Question, 'answer'>;
    const encoding = await new Promise<string | undefined>((answer) =>
      useQuestions.setState((waiting) => [...waiting, { name, sample, answer }], true),
    );
    useQuestions.setState((waiting) => waiting.slice(1), true);
    if (!encoding) throw error;
    return withEncodings(work, { ...chosen, [name]: encoding });
  }
}

export function EncodingQuestion(): ReactElement {
  const [question] = useQuestions();
  return <>{question && <EncodingDialog key={question.name} {...question} />}</>;
}
