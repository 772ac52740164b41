/**
 * Packages that come with Deskhand, in place of those that hold native code, and the preview's bundler.
 * `/.stand-ins/<name>` is one ZIP file, which is fetched when a program first looks inside.
 */
export const STAND_INS = '/.stand-ins';
export const STAND_IN_NAMES = ['esbuild', 'rollup', 'vite', 'unrs-resolver', 'bundler'] as const;
export type StandIn = (typeof STAND_IN_NAMES)[number];
