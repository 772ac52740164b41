import { DeskhandError, toFailure } from '@/base/errors';

/** Why a text is not JSON, with the line if the browser tells it. Nothing if it is. */
export function jsonFaultIn(text: string): DeskhandError | undefined {
  try {
    JSON.parse(text);
    return undefined;
  } catch (error) {
    // Browsers word the fault differently, and give its position, its line or neither.
    const [, position, given] = /position (\d+)|line (\d+)/.exec(toFailure(error).message) ?? [];
    const line = position ? text.slice(0, Number(position)).split('\n').length : given;
    return line
      ? new DeskhandError('bad_line', `This is not valid JSON, in line ${line}.`, { line })
      : new DeskhandError('workflow_syntax', 'This is not valid JSON.');
  }
}
