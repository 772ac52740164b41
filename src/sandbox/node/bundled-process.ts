/** `process` for the libraries in this script. A program that replaces the global one does not disturb them. */
export { nextTick } from './loop';
export { cwd } from './system';

export const env = {};
export const platform = 'linux';
export const version = '';
export const browser = true;

export function emitWarning(...args: Parameters<NodeJS.Process['emitWarning']>): void {
  globalThis.process.emitWarning(...args);
}
