import fc from 'fast-check';
import { expect, test } from 'vitest';
import { keep, type Contents } from '@/core/workspace/blobs';
import { mergeThreeWay } from '@/core/workspace/draft/merge';
import { applyChanges } from '@/core/workspace/journal/journal';
import { startEngine } from '../../../support/engine';

/** A file is sections with untouched lines between them. Each is edited by the agent, the user, both or neither. */
const sections = fc.array(
  fc.record({
    by: fc.constantFrom('agent', 'agent', 'user', 'user', 'nobody', 'both'),
    lines: fc.record({ old: fc.nat(2), agent: fc.nat(2), user: fc.nat(2) }),
    end: fc.constantFrom('\n', '\r\n'),
  }),
  { minLength: 1, maxLength: 5 },
);
const formats = fc.record({
  encoding: fc.constantFrom('utf8', 'marked', 'latin1'),
  endsOpen: fc.boolean(),
});
type Drawn<Arbitrary> = Arbitrary extends fc.Arbitrary<infer Value> ? Value : never;

/** The file once `editors` have made their edits. The last of them wins a section that both edit. */
function fileOf(parts: Drawn<typeof sections>, format: Drawn<typeof formats>, ...editors: string[]) {
  const body = parts.map(({ by, lines, end }, at) => {
    const author = editors.findLast((editor) => by === editor || by === 'both') ?? 'old';
    const count = author === 'old' ? lines.old : Math.max(lines[author], by === 'both' || !lines.old ? 1 : 0);
    return `${Array.from({ length: count }, (_, line) => `${author} é ${at}.${line}${end}`).join('')}kept ${at}${end}`;
  });
  const text = `${format.encoding === 'marked' ? '\uFEFF' : ''}top\n${body.join('')}${format.endsOpen ? 'end' : ''}`;
  return new Uint8Array(Buffer.from(text, format.encoding === 'latin1' ? 'latin1' : 'utf8'));
}

test('undo and redo keep every later edit byte for byte, and write nothing where edits collide', async () => {
  const { runtime, folder, user, chatId } = await startEngine();
  const property = fc.asyncProperty(sections, formats, async (parts, format) => {
    fc.pre(parts.some(({ by }) => by === 'agent' || by === 'both'));
    const version = (...editors: string[]) => fileOf(parts, format, ...editors);
    const onDisk = () => new Uint8Array(folder.bytes('a.txt'));
    const id = runtime.newId();
    const contents: Contents = new Map();
    const [before, after] = [await keep(contents, version()), await keep(contents, version('agent'))];
    folder.write({ 'a.txt': version() });
    const files = [{ path: '/project/a.txt', folderId: 'project', before, after }];
    await applyChanges(runtime, () => ({
      id,
      chatId,
      turnId: id,
      askedAt: 0,
      origin: 'call',
      files,
      contents,
    }));
    folder.write({ 'a.txt': version('agent', 'user') });

    const { conflicts } = await user('undo_turn', { chat_id: chatId, turn_id: id });
    if (parts.some(({ by }) => by === 'both')) {
      expect([conflicts.length, onDisk()]).toEqual([1, version('agent', 'user')]);
      return;
    }
    expect([conflicts, onDisk()]).toEqual([[], version('user')]);
    await user('redo_turn', { chat_id: chatId, turn_id: id });
    expect(onDisk()).toEqual(version('agent', 'user'));
  });
  await fc.assert(property, { seed: 9, numRuns: 40 });
});

test('a merge with an unchanged side is the other side, and no merge invents a line', () => {
  const text = fc
    .tuple(fc.array(fc.constantFrom('a\n', 'b\n', 'c\r\n', '\n'), { maxLength: 8 }), fc.constantFrom('', 'z'))
    .map(([lines, last]) => lines.join('') + last);
  const merge = (...texts: [string, string, string]) => {
    const merged = mergeThreeWay(...(texts.map((one) => new TextEncoder().encode(one)) as never));
    return merged && Buffer.from(merged).toString();
  };
  const linesIn = (one: string) => one.match(/[^\n]*\n|[^\n]+/g) ?? [];
  const property = fc.property(text, text, text, (base, ours, theirs) => {
    expect([merge(base, base, theirs), merge(base, ours, base), merge(base, ours, ours)]).toEqual([
      theirs,
      ours,
      ours,
    ]);
    const known = [...linesIn(ours), ...linesIn(theirs)];
    expect(linesIn(merge(base, ours, theirs) ?? '').filter((line) => !known.includes(line))).toEqual([]);
  });
  fc.assert(property, { seed: 10, numRuns: 2000 });
});
