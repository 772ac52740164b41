import { EditorState, StateEffect, StateField, type Range } from '@codemirror/state';
import { Decoration, EditorView, keymap, type DecorationSet } from '@codemirror/view';
import { useEffect, useEffectEvent, useRef, useState, type ReactElement } from 'react';
import { endingOf } from '@/base/media';
import type { Token } from '@/kit/markdown/highlighter';
import { useHighlight } from '@/kit/markdown/use-highlight';
import { editorSetup } from './editor-setup';

const RECOLOUR_MS = 200;

const recolour = StateEffect.define<DecorationSet>();

/** The colours come from the app's one highlighter, and follow the text until it answers again. */
const colours = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (marks, { effects, changes }) =>
    effects.find((effect) => effect.is(recolour))?.value ?? marks.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

function marksOf({ doc }: EditorState, lines: Token[][]): DecorationSet {
  const marks: Range<Decoration>[] = [];
  for (const [index, tokens] of lines.slice(0, doc.lines).entries()) {
    let { from } = doc.line(index + 1);
    for (const [content, color] of tokens) {
      const to = from + content.length;
      if (color && content)
        marks.push(Decoration.mark({ attributes: { style: `color: ${color}` } }).range(from, to));
      from = to;
    }
  }
  return Decoration.set(marks);
}

interface CodeEditorProps {
  path: string;
  /** Read once. Give the editor a new key to show another text. */
  initial: string;
  /** Where the cursor starts. */
  line?: number;
  readOnly?: boolean;
  autoFocus?: boolean;
  /** The text has the line endings that it came with. */
  onChange: (text: string) => void;
  onSave: () => void;
}

export function CodeEditor({
  path,
  initial,
  line,
  readOnly = false,
  autoFocus = false,
  onChange,
  onSave,
}: CodeEditorProps): ReactElement {
  const host = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  const [start] = useState(initial);
  const [code, setCode] = useState('');
  const tokens = useHighlight(endingOf(path), code);
  const changed = useEffectEvent(onChange);
  const saved = useEffectEvent(onSave);

  useEffect(() => {
    if (!host.current) return undefined;
    // In a shadow root CodeMirror needs no <style> element, which the content security policy forbids.
    const root = host.current.shadowRoot ?? host.current.attachShadow({ mode: 'open' });
    const allCrlf = start.includes('\r\n') && !/\r(?!\n)|(?<!\r)\n/.test(start);
    let timer: ReturnType<typeof setTimeout>;
    const colourSoon = (): void => {
      clearTimeout(timer);
      timer = setTimeout(() => setCode(`${editor.state.doc.toString()}\n`), RECOLOUR_MS);
    };
    const editor = new EditorView({
      root,
      parent: root,
      doc: start,
      extensions: [
        editorSetup(),
        colours,
        // With mixed endings each carriage return stays in the text, where it shows as a mark.
        start.includes('\r') && !allCrlf ? EditorState.lineSeparator.of('\n') : [],
        EditorState.readOnly.of(readOnly),
        EditorView.contentAttributes.of({ 'aria-label': path.slice(1) }),
        keymap.of([{ key: 'Mod-s', run: () => (saved(), true) }]),
        EditorView.updateListener.of(({ docChanged, state }) => {
          if (!docChanged) return;
          changed(state.doc.sliceString(0, undefined, allCrlf ? '\r\n' : '\n'));
          colourSoon();
        }),
      ],
    });
    view.current = editor;
    if (line) {
      const { from } = editor.state.doc.line(Math.min(line, editor.state.doc.lines));
      editor.dispatch({
        selection: { anchor: from },
        effects: EditorView.scrollIntoView(from, { y: 'center' }),
      });
    }
    if (autoFocus) editor.focus();
    colourSoon();
    return () => {
      clearTimeout(timer);
      editor.destroy();
    };
  }, [path, start, line, readOnly, autoFocus]);

  useEffect(() => {
    const editor = view.current;
    if (editor && tokens.length > 0 && `${editor.state.doc.toString()}\n` === code)
      editor.dispatch({ effects: recolour.of(marksOf(editor.state, tokens)) });
  }, [tokens, code]);

  return <div ref={host} className="min-h-0 min-w-0 flex-1" />;
}
