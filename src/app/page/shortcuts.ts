/**
 * Every key that the app gives a meaning, by where it works. A name has the line `shortcuts.<place>.<name>`.
 * `Mod` is Ctrl, or ⌘ on a Mac, and a space parts alternatives.
 */
export const SHORTCUTS = {
  anywhere: { palette: 'Mod+K', help: '?', close: 'Esc', submit: 'Mod+Enter' },
  message: { send: 'Enter', newLine: 'Shift+Enter', steer: 'Mod+Enter', complete: 'Tab', leave: 'Esc' },
  diff: { line: '↑ ↓', comment: 'Enter' },
  files: { entry: '↑ ↓', fold: '← →', save: 'Mod+S', find: 'Mod+F', undo: 'Mod+Z', redo: 'Mod+Shift+Z' },
  board: { card: '← ↑ ↓ →', status: 'Shift+← Shift+→', order: 'Shift+↑ Shift+↓' },
  canvas: { select: 'Enter', move: '← ↑ ↓ →' },
  diagram: { move: '← ↑ ↓ →', open: 'Enter' },
} as const;

export type Place = keyof typeof SHORTCUTS;
