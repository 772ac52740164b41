import { history, insertNewlineKeepIndent, redo, standardKeymap, undo } from '@codemirror/commands';
import { closeSearchPanel, highlightSelectionMatches, openSearchPanel, search } from '@codemirror/search';
import { EditorState, type Extension } from '@codemirror/state';
import {
  drawSelection,
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from '@codemirror/view';
import { t } from '@/kit/i18n';

const surface = {
  background: 'var(--color-sunken)',
  color: 'var(--color-muted)',
  borderColor: 'var(--color-line)',
};
const theme = EditorView.theme({
  '&': { height: '100%', fontSize: '0.75rem' },
  '&.cm-focused': { outline: 'none' },
  '.cm-scroller': { fontFamily: 'var(--font-mono)', lineHeight: '1.25rem' },
  '.cm-gutters, .cm-panels, .cm-tooltip': surface,
  '.cm-button, .cm-textfield': {
    ...surface,
    color: 'var(--color-ink)',
    borderRadius: '0.375rem',
    font: 'inherit',
  },
  '.cm-panel.cm-search': { paddingRight: '1.5rem' },
  '.cm-panel.cm-search label': { font: 'inherit' },
  '.cm-panel.cm-search [name=close]': { color: 'inherit', padding: '0.25rem', fontSize: '1rem' },
  '.cm-cursor': { borderLeftColor: 'var(--color-ink)' },
  '.cm-activeLine, .cm-activeLineGutter': {
    background: 'color-mix(in srgb, var(--color-muted) 8%, transparent)',
  },
  '.cm-selectionBackground': {
    background: 'color-mix(in srgb, var(--color-accent) 25%, transparent) !important',
  },
});

/** The keys of any text field, and no more: CodeMirror's own sets take Alt+←, Ctrl+D and others from the browser. */
const keys = keymap.of([
  { key: 'Enter', run: insertNewlineKeepIndent },
  ...standardKeymap,
  { key: 'Mod-z', run: undo, preventDefault: true },
  { key: 'Mod-Shift-z', run: redo, preventDefault: true },
  { win: 'Ctrl-y', linux: 'Ctrl-y', run: redo, preventDefault: true },
  // The browser's search would see only the lines that are on screen.
  { key: 'Mod-f', run: openSearchPanel, scope: 'editor search-panel' },
  { key: 'Escape', run: closeSearchPanel, scope: 'editor search-panel', stopPropagation: true },
]);

/** What every editor has, whatever its file. */
export function editorSetup(): Extension {
  return [
    lineNumbers(),
    highlightActiveLine(),
    highlightActiveLineGutter(),
    highlightSpecialChars(),
    highlightSelectionMatches(),
    drawSelection(),
    history(),
    search({ top: true }),
    EditorState.allowMultipleSelections.of(true),
    EditorState.phrases.of({
      Find: t('editor.find'),
      Replace: t('editor.replaceWith'),
      next: t('editor.next'),
      previous: t('editor.previous'),
      all: t('editor.all'),
      'match case': t('editor.matchCase'),
      regexp: t('editor.regexp'),
      'by word': t('editor.byWord'),
      replace: t('editor.replace'),
      'replace all': t('editor.replaceAll'),
      close: t('common.close'),
    }),
    keys,
    theme,
  ];
}
