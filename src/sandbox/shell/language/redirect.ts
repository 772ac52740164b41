import type { Redirection } from 'unbash';
import { SystemError } from '@/sandbox/kernel/errors';
import { causeOf, openToRead, openToWrite, pathOf } from '@/sandbox/shell/io/files';
import { hold, Input, release, type Stream } from '@/sandbox/shell/io/streams';
import { toBytes } from '@/sandbox/shell/io/text';
import { unsupported } from '@/sandbox/shell/program';
import { expandDocument, expandText, expandWords } from './expand';
import { complain, Fatal, Leave, type Shell } from './state';

/** The descriptors that a redirection sets, and what they stand for. Without a stream they are closed. */
async function open(shell: Shell, redirection: Redirection): Promise<[number[], Stream | undefined]> {
  const { operator, descriptor } = redirection;
  if (descriptor?.type === 'FileDescriptorVariable') throw unsupported(`{${descriptor.name}}${operator}`);
  const numbers = [descriptor?.value ?? (operator[0] === '<' ? 0 : 1)];
  const reading = (text: string): Stream => ({ input: Input.of(toBytes(text)) });
  if (redirection.type === 'HereDoc') return [numbers, reading(await expandDocument(shell, redirection))];
  const { target } = redirection;
  if (!target || operator === '<>') throw unsupported(operator);
  if (operator === '<<<') return [numbers, reading(`${await expandText(shell, target)}\n`)];
  const [name, extra] = await expandWords(shell, [target]);
  if (name === undefined || extra !== undefined) throw new Error(`${target.text}: ambiguous redirect`);
  try {
    if (operator.endsWith('&') && name === '-') return [numbers, undefined];
    if (operator.endsWith('&') && (/^\d+-?$/.test(name) || numbers[0] !== 1)) {
      const stream = shell.streams.get(Number(name));
      if (!stream) throw new SystemError('EBADF');
      return [numbers, stream];
    }
    if (operator === '<') return [numbers, await openToRead(shell, name)];
    if (
      /^&?>$/.test(operator) &&
      shell.options.has('noclobber') &&
      (await shell.kernel.find(pathOf(shell, name)))
    )
      throw new Error('cannot overwrite existing file');
    return [
      operator.includes('&') ? [1, 2] : numbers,
      await openToWrite(shell, name, operator.endsWith('>>')),
    ];
  } catch (error) {
    throw new Error(`${name}: ${causeOf(error)}`, { cause: error });
  }
}

/** Runs `work` with the redirections in force. Those of `exec` are `lasting`. */
export async function redirected(
  shell: Shell,
  redirections: readonly Redirection[],
  work: () => Promise<number>,
  lasting = false,
): Promise<number> {
  if (redirections.length === 0) return work();
  const { streams } = shell;
  const replaced: [number, Stream | undefined][] = [];
  const put = (number: number, stream?: Stream): unknown =>
    stream ? streams.set(number, stream) : streams.delete(number);
  let code = 1;
  try {
    try {
      for (const redirection of redirections) {
        const [numbers, stream] = await open(shell, redirection);
        for (const number of numbers) {
          replaced.unshift([number, streams.get(number)]);
          put(number, stream && hold(stream));
        }
      }
    } catch (error) {
      if (error instanceof Leave || error instanceof Fatal) throw error;
      complain(shell, `bash: ${causeOf(error)}`);
      return 1;
    }
    code = await work();
  } finally {
    for (const [number, before] of replaced) {
      const dropped = lasting ? before : streams.get(number);
      if (!lasting) put(number, before);
      await release(dropped).catch(
        (error: unknown) => ((code = 1), complain(shell, `bash: ${causeOf(error)}`)),
      );
    }
  }
  return code;
}
